programs += [
  'dump',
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

test(
  'dump_command',
  files('dump_command_test.sh'),
  env: script_environment,
  depends: ehc,
  suite: 'driver',
  timeout: 120,
)
