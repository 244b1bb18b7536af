programs += [
]
