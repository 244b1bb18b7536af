library_sources += files(
  'intrinsics.c',
  'opcodes.c',
)
