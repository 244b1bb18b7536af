library_sources += files(
  'fh3.c',
  'fh4.c',
  'fh4_frames.c',
  'ip_map.c',
  'scope_table.c',
  'table.c',
  'unwind_info.c',
)
