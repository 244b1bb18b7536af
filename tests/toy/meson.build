programs += [
  'front',
]
