random_programs = static_library(
  'random-programs',
  files(
    'expressions.c',
    'functions.c',
    'preludes.c',
    'print.c',
    'shuffle.c',
    'statements.c',
    '../harness/random.c',
  ),
  dependencies: core_dependency,
)
random_generator = executable(
  'generate',
  'main.c',
  link_with: random_programs,
  dependencies: core_dependency,
)
block_shuffler = executable(
  'shuffle',
  'shuffle_main.c',
  link_with: random_programs,
  dependencies: driver_dependency,
)

test(
  'passes',
  executable('passes', 'passes_test.c', 'planted.c', link_with: random_programs, dependencies: harness_dependency),
  suite: 'random',
  timeout: 300,
)
