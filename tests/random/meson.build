random_generator = executable(
  'generate',
  files('expressions.c', 'main.c', 'print_cpp.c', 'statements.c', '../harness/random.c'),
  dependencies: core_dependency,
)
