library_sources += files(
  'builtins.c',
  'calls.c',
  'dispatch.c',
  'execute.c',
  'handlers.c',
  'image.c',
  'interpreter.c',
  'intrinsics.c',
  'memory.c',
  'raising.c',
  'thrown.c',
  'values.c',
)

subdir('library')
