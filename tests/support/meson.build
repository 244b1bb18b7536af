programs += [
  'containers',
  'context',
]
