foreach name : ['arithmetic', 'clone', 'passes', 'random_funclets']
  programs += [[name, 'pass_check.c', 'evaluate.c']]
endforeach
programs += [['mend_dispatches']]
