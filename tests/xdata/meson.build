programs += [
  ['tables', 'fields.c'],
  ['unwind_info', 'fields.c'],
]
