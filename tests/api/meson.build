programs += [['builder', 'building.c'], ['misuse', 'building.c'], 'forms', 'parse']

library_examples = []
foreach name : ['build-landing-pads', 'compile-text']
  library_examples += executable(name, '../../examples' / name + '.c', dependencies: ehc_dependency)
endforeach

rebuilder = executable(
  'rebuild-module',
  'rebuild/body.c',
  'rebuild/globals.c',
  'rebuild/main.c',
  dependencies: harness_dependency,
)
test('rebuild', files('rebuild_test.sh'), args: rebuilder, env: script_environment, depends: ehc, suite: suites)

test('promises', files('promises_test.sh'), args: static_ehc, suite: suites)
test('threads', files('threads_test.sh'), args: library_sources + interface_sources, suite: 'package', timeout: 300)
