programs += [
  'forms',
  'report',
]

test(
  'command_line',
  files('command_line_test.sh'),
  env: script_environment,
  depends: ehc,
  suite: 'driver',
  timeout: 120,
)
