library_sources += files(
  'cxx.c',
  'judge.c',
  'seh.c',
  'stack.c',
  'telling.c',
  'walk.c',
)
