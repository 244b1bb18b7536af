library_sources += files(
  'cfg.c',
  'colours.c',
  'dominators.c',
  'liveness.c',
  'loops.c',
)
