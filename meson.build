project(
  'ehc',
  'c',
  version: '0.1.0',
  meson_version: '>=1.0.0',
  default_options: ['c_std=c11', 'warning_level=3', 'buildtype=release'],
)

root = include_directories('.', 'include')

# Each folder adds its files. A folder may include only those before it.
library_sources = []
subdir('support')
subdir('ir')
subdir('analysis')
subdir('transforms')
subdir('xdata')
subdir('codegen')
subdir('interp')
subdir('toy')

# Some systems keep the C library's mathematics apart.
mathematics = meson.get_compiler('c').find_library('m', required: false)
core = static_library('ehc-core', library_sources, include_directories: root, dependencies: mathematics)
core_dependency = declare_dependency(link_with: core, include_directories: root, dependencies: mathematics)

subdir('driver')

# A release build optimises the program as a whole. It compiles the sources again to do so, since
# libraries built that way would make every test program as slow to link.
whole_program = get_option('optimization') == '3' and meson.get_compiler('c').links(
  'int main(void) { return 0; }',
  args: '-flto=auto',
  name: 'link-time optimisation',
)
lto_arguments = whole_program ? ['-flto=auto'] : []
ehc = executable(
  'ehc',
  'driver/main.c',
  driver_resources,
  whole_program ? library_sources + driver_sources : [],
  c_args: driver_arguments + lto_arguments,
  link_args: lto_arguments,
  dependencies: driver_dependency,
  install: true,
)

subdir('tests')
