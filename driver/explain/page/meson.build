page_template = custom_target(
  input: 'page.html',
  output: 'page_template.c',
  command: [embed, '@OUTPUT@', 'ehc_page_template', '@INPUT@'],
  depend_files: files(
    'controls.js',
    'diff.js',
    'elements.js',
    'graph.js',
    'layout.js',
    'main.js',
    'page.css',
    'pane.js',
    'passes.js',
    'relations.js',
    'trace.js',
    'views.js',
  ),
)
