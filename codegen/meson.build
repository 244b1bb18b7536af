subdir('coff')
subdir('x86')
