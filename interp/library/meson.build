library_sources += files(
  'format.c',
  'library.c',
  'mathematics.c',
  'output.c',
  'process.c',
  'reals.c',
  'statics.c',
  'strings.c',
)
