programs += ['attributes', 'edit', 'errors', 'text']
