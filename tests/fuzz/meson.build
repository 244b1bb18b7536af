fuzz_parts = static_library(
  'fuzz-parts',
  files('dictionary.c', 'mutator.c', 'targets.c', '../harness/random.c'),
  c_args: get_option('fuzzers') ? ['-fno-sanitize=fuzzer-no-link'] : [],
  dependencies: core_dependency,
)

test(
  'mutation',
  files('mutation_test.sh'),
  args: executable(
    'mutation',
    'mutation_test.c',
    c_args: '-DFUZZ_DIRECTORY="@0@"'.format(meson.current_source_dir()),
    link_with: fuzz_parts,
    dependencies: [replay_dependency, harness_dependency],
  ),
  env: script_environment,
  depends: ehc,
  suite: 'fuzz',
  timeout: 120,
)

# Without libFuzzer the entry points are only compiled, so that they are linted and kept in step.
foreach name : ['ir', 'toy', 'object', 'name']
  arguments = ['-DFUZZ_TARGET=fuzz_' + name]
  if name in ['ir', 'toy']
    arguments += '-DFUZZ_DICTIONARY="@0@"'.format(meson.current_source_dir() / name + '.dict')
  endif
  build_target(
    'fuzz-' + name,
    'entry.c',
    target_type: get_option('fuzzers') ? 'executable' : 'static_library',
    c_args: arguments,
    link_args: '-fsanitize=fuzzer',
    link_with: fuzz_parts,
    dependencies: [replay_dependency, driver_dependency],
  )
endforeach
