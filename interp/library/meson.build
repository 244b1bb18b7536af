library_sources += files(
  'atomics.c',
  'format.c',
  'library.c',
  'mathematics.c',
  'output.c',
  'process.c',
  'reals.c',
  'statics.c',
  'strings.c',
)
