programs += [
  'check',
  ['tables', 'fields.c'],
  ['unwind_info', 'fields.c'],
]
