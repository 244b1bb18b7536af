subdir('coff')
subdir('x86')
library_sources += files('compile.c')
