foreach name : ['allocas', 'arithmetic', 'clone', 'landing', 'end_pads', 'optimise', 'passes', 'random_funclets']
  programs += [[name, 'pass_check.c', 'evaluate.c']]
endforeach
programs += [['mend_dispatches']]
