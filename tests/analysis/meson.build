programs += [
  ['cfg', 'graphs.c'],
  'colours',
  ['dominators', 'graphs.c'],
  ['liveness', 'graphs.c'],
  ['loops', 'graphs.c'],
  'states',
  'verifier',
]
