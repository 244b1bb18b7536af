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

foreach name : ['check_command', 'dump_command', 'explain_command']
  test(
    name,
    files(name + '_test.sh'),
    env: script_environment,
    depends: ehc,
    suite: 'driver',
    timeout: 120,
  )
endforeach
