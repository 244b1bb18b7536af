harness = static_library(
  'harness',
  files('harness.c', 'modules.c', 'random.c', 'soundness.c'),
  c_args: '-DTESTS_DIRECTORY="@0@"'.format(meson.project_source_root() / 'tests'),
  dependencies: [core_dependency, cmocka],
)
harness_dependency = declare_dependency(link_with: harness, dependencies: [driver_dependency, cmocka])
