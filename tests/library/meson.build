programs += ['builder']

library_examples = []
foreach name : ['build-landing-pads', 'compile-text']
  library_examples += executable(name, '../../examples' / name + '.c', dependencies: ehc_dependency)
endforeach

test('promises', files('promises_test.sh'), args: static_ehc, suite: 'library')
test('threads', files('threads_test.sh'), args: library_sources + interface_sources, suite: 'package', timeout: 300)
