library_sources += files(
  'fh3.c',
  'scope_table.c',
  'table.c',
  'unwind_info.c',
)
