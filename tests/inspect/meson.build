programs += ['check', 'listing', 'read']
