programs += [['errors', 'running.c'], ['phases', 'running.c'], ['execution', 'running.c']]
programs += [['forms', 'running.c'], 'library', 'trace']
