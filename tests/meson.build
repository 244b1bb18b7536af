cmocka = dependency('cmocka', required: get_option('tests'))
if not cmocka.found()
  subdir_done()
endif

script_environment = {'EHC': ehc.full_path()}

# The same program without link-time optimisation, so that after an edit it is rebuilt in seconds.
quick_ehc = executable('ehc', '../driver/main.c', c_args: driver_arguments, dependencies: driver_dependency)
quick_environment = {'EHC': quick_ehc.full_path()}

subdir('harness')
subdir('bench')
subdir('random')

# Each folder lists its cmocka programs. An entry 'name' is built from name_test.c, and an entry
# ['name', 'helper.c', ...] from the named files as well. The folder is also the Meson suite.
foreach folder : ['support', 'ir', 'analysis', 'transforms', 'xdata', 'codegen', 'inspect', 'interp', 'api', 'toy', 'driver']
  suites = folder == 'api' ? ['api', 'library'] : [folder]
  programs = []
  subdir(folder)
  foreach program : programs
    name = ''
    sources = []
    foreach word : [] + program
      if name == ''
        name = word
        sources += folder / name + '_test.c'
      else
        sources += folder / word
      endif
    endforeach
    test(
      name,
      executable(folder + '-' + name, sources, dependencies: harness_dependency),
      suite: suites,
      timeout: 120,
    )
  endforeach
endforeach

test('layering', files('layering_test.sh'), args: [static_ehc, driver], suite: 'project')
test(
  'examples',
  files('examples/examples_test.sh'),
  env: script_environment,
  depends: ehc,
  suite: 'project',
  timeout: 300,
)
test('guide', files('guide/guide_test.sh'), env: script_environment, depends: ehc, suite: 'project')
test(
  'conformance_interpreted',
  files('conformance/interpreter_test.sh'),
  env: script_environment,
  depends: ehc,
  suite: 'project',
  timeout: 300,
)

subdir('fuzz')
subdir('interop')
subdir('irregular')
