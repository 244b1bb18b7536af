programs += [
  ['fh4', 'fields.c'],
  ['tables', 'fields.c'],
  ['unwind_info', 'fields.c'],
]

recording_pipeline = static_library(
  'recording-pipeline',
  meson.project_source_root() / 'codegen/compile.c',
  c_args: '-Dehc_emit_function=record_and_emit',
  dependencies: harness_dependency,
)
model_comparer = executable(
  'compare-models',
  'models/compare.c',
  'models/coverage.c',
  'models/main.c',
  'models/read.c',
  'models/record.c',
  link_whole: recording_pipeline,
  dependencies: harness_dependency,
)
test('models', files('models_test.sh'), args: model_comparer, suite: 'xdata', timeout: 120)
