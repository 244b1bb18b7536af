# The tool runs during the build, so it is compiled for the machine that builds.
add_languages('c', native: true)
page_template = custom_target(
  input: 'page.html',
  output: 'page_template.c',
  command: [executable('page_embed', '../page_embed.c', native: true), '@INPUT@', '@OUTPUT@'],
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
