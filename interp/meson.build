library_sources += files(
  'memory.c',
)

subdir('library')
