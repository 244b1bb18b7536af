library_sources += files(
  'compare.c',
  'cxx.c',
  'judge.c',
  'seh.c',
  'stack.c',
  'telling.c',
  'tries.c',
  'walk.c',
)
