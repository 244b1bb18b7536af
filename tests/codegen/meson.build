programs += [
  ['coff_emitter', '../xdata/fields.c'],
  ['coff_writer', '../xdata/fields.c'],
  ['compile', '../xdata/fields.c'],
  'image',
  'one_at_a_time',
  'quality',
  'sharing',
  'fh4_pads',
  'wasm_scopes',
]

# For the interop suite. The generator works out its answers in the compiler's 128-bit integers.
if meson.get_compiler('c').has_type('__int128')
  generator = executable(
    'generate',
    'generator/atomics.c',
    'generator/calls/calls.c',
    'generator/calls/items.c',
    'generator/calls/signatures.c',
    'generator/floats.c',
    'generator/graphs.c',
    'generator/integers.c',
    'generator/intrinsics.c',
    'generator/main.c',
    'generator/memory.c',
    'generator/operands.c',
    'generator/operations.c',
    'generator/program.c',
    'generator/shapes/arithmetic.c',
    'generator/shapes/bounds.c',
    'generator/shapes/constants.c',
    'generator/shapes/control.c',
    'generator/shapes/families.c',
    'generator/shapes/for_lli.c',
    'generator/shapes/idioms.c',
    'generator/shapes/intrinsics.c',
    'generator/shapes/lanes.c',
    'generator/shapes/terms.c',
    'generator/switches.c',
    'generator/texts.c',
    '../harness/random.c',
    include_directories: root,
    dependencies: meson.get_compiler('c').find_library('m', required: false),
  )
else
  generator = disabler()
endif

encodings = executable(
  'list-encodings',
  'encodings/describe.c',
  'encodings/listing.c',
  'encodings/main.c',
  dependencies: core_dependency,
)

stream_checker = executable(
  'check-streams',
  'streams/calls.c',
  'streams/frames.c',
  'streams/instructions.c',
  'streams/listing.c',
  'streams/main.c',
  'streams/tables.c',
  dependencies: core_dependency,
)

# Whatever is linked with this has each register allocation checked; see replay.c.
wrap = '-Wl,--wrap=ehc_allocate_registers'
replay_dependency = declare_dependency()
if compiler.has_link_argument(wrap)
  replay_dependency = declare_dependency(
    link_whole: static_library('replay', 'replay.c', dependencies: core_dependency),
    link_args: wrap,
  )
  replaying_ehc = executable(
    'ehc-replaying',
    '../../driver/main.c',
    '../harness/random.c',
    c_args: driver_arguments,
    dependencies: [replay_dependency, driver_dependency],
  )
  test(
    'replay',
    files('replay_test.sh'),
    args: generator,
    env: {'EHC': replaying_ehc.full_path()},
    depends: replaying_ehc,
    suite: 'codegen',
    timeout: 300,
  )
endif
