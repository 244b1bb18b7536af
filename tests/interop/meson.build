# A sanitized program takes fifteen times as long to start, so CI repeats only some with it: those
# that bring the most IR of kinds that the core tests lack.
repeated = ['cases', 'csmith', 'dump', 'hardening', 'landing_pads', 'random', 'system']

# Each runs alone, since it keeps all processors busy and stops the Wine server when it ends.
foreach name : [
  'big_objects',
  'cases',
  'csmith',
  'd',
  'dump',
  'examples',
  'executable',
  'features',
  'handler4',
  'hardening',
  'kernels',
  'landing_pads',
  'libraries',
  'listing',
  'microsoft',
  'mixed',
  'interpreter',
  'page',
  'random',
  'random_toy',
  'random_wasm',
  'round_trip',
  'runtime',
  'rust',
  'self',
  'system',
  'toy_lowering',
  'typed_pointers',
  'wasm',
]
  test(
    name,
    files(name + '_test.sh'),
    env: script_environment,
    depends: [ehc, random_generator, block_shuffler, rebuilder],
    suite: name in repeated ? ['interop', 'repeated'] : 'interop',
    is_parallel: false,
    verbose: true,
    timeout: 1200,
  )
endforeach

test(
  'generated',
  files('generated_test.sh'),
  args: generator,
  env: script_environment,
  depends: ehc,
  suite: ['interop', 'repeated'],
  is_parallel: false,
  verbose: true,
  timeout: 1200,
)

test(
  'encoder',
  files('encoder_test.sh'),
  args: encodings,
  env: script_environment,
  depends: ehc,
  suite: 'interop',
  verbose: true,
  timeout: 300,
)

test(
  'streams',
  files('streams_test.sh'),
  args: stream_checker,
  env: script_environment,
  depends: ehc,
  suite: 'interop',
  is_parallel: false,
  verbose: true,
  timeout: 600,
)

test(
  'models',
  files('models_test.sh'),
  args: model_comparer,
  env: script_environment,
  depends: random_generator,
  suite: 'interop',
  is_parallel: false,
  verbose: true,
  timeout: 600,
)

test(
  'library',
  files('library_test.sh'),
  args: library_examples,
  env: script_environment,
  depends: ehc,
  suite: 'interop',
  is_parallel: false,
  timeout: 300,
)

# These build ehc for themselves, so one run serves every build directory.
foreach name : ['install', 'mingw']
  test(
    name,
    files(name + '_test.sh'),
    env: script_environment,
    depends: ehc,
    suite: ['interop', 'package'],
    is_parallel: false,
    verbose: true,
    timeout: 1200,
  )
endforeach
