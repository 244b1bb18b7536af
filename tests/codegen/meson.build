programs += [
  ['coff_emitter', '../xdata/fields.c'],
  ['coff_writer', '../xdata/fields.c'],
]
