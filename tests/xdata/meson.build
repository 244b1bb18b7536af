programs += [
  'check',
  ['fh4', 'fields.c'],
  ['tables', 'fields.c'],
  ['unwind_info', 'fields.c'],
]

model_comparer = executable(
  'compare-models',
  'models/compare.c',
  'models/main.c',
  'models/read.c',
  dependencies: harness_dependency,
)
test('models', files('models_test.sh'), args: model_comparer, suite: 'xdata', timeout: 120)
