foreach name : ['allocas', 'arithmetic', 'clone', 'landing', 'end_pads', 'optimise', 'passes', 'random_funclets']
  programs += [[name, 'pass_check.c']]
endforeach
programs += [['mend_dispatches']]

test('pairs', files('pairs'), env: quick_environment, depends: quick_ehc, suite: 'transforms')
test('pairs_runner', files('pairs_runner_test.sh'), env: quick_environment, depends: quick_ehc, suite: 'transforms')
