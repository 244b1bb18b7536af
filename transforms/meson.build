library_sources += files(
  'analyses.c',
)
