library_sources += files(
  'directives.c',
  'eh_tables.c',
  'emitter.c',
  'object.c',
  'sections.c',
  'symbols.c',
  'variables.c',
  'writer.c',
)
