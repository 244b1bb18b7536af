programs += ['edit', 'errors', 'text']
