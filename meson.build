project(
  'ehc',
  'c',
  version: '0.1.0',
  meson_version: '>=1.0.0',
  default_options: ['c_std=c11', 'warning_level=3', 'buildtype=release'],
)

root = include_directories('.')

# Each folder adds its files. A folder may include only those before it.
library_sources = []
subdir('support')
subdir('ir')
subdir('analysis')
subdir('transforms')
subdir('xdata')
subdir('codegen')

core = static_library('ehc-core', library_sources, include_directories: root)
core_dependency = declare_dependency(link_with: core, include_directories: root)

subdir('driver')
ehc = executable(
  'ehc',
  'driver/main.c',
  c_args: '-DEHC_VERSION="@0@"'.format(meson.project_version()),
  dependencies: driver_dependency,
  install: true,
)

subdir('tests')
