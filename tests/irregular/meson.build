irregular_generator = executable(
  'irregular',
  files('end_pads.c', 'landing_pads.c', 'main.c', 'statements.c', '../harness/random.c'),
  dependencies: core_dependency,
)

test(
  'irregular',
  files('run'),
  args: ['1', '96'],
  env: script_environment + {'EHC_IRREGULAR': irregular_generator.full_path()},
  depends: [ehc, irregular_generator],
  suite: 'interop',
  is_parallel: false,
  timeout: 600,
)
