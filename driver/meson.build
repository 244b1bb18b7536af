driver = static_library(
  'ehc-driver',
  files(
    'command.c',
    'compile.c',
    'files.c',
    'help.c',
    'opt.c',
    'options.c',
    'platform.c',
    'report.c',
  ),
  c_args: '-D_DEFAULT_SOURCE', # for platform.c
  dependencies: core_dependency,
)
driver_dependency = declare_dependency(link_with: driver, dependencies: core_dependency)
