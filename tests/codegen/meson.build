programs += [
  ['coff_writer', '../xdata/fields.c'],
]
