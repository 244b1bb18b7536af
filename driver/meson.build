subdir('explain/page')

# What stands behind ehc.h, and so joins the library.
interface_sources = files(
  'library/attributes.c',
  'library/build_constants.c',
  'library/build_control.c',
  'library/build_frame.c',
  'library/build_memory.c',
  'library/build_pads.c',
  'library/build_values.c',
  'library/build_vectors.c',
  'library/building.c',
  'library/context.c',
  'library/entry.c',
  'library/functions.c',
  'library/linkage.c',
  'library/module.c',
  'library/signatures.c',
  'library/throwing.c',
  'library/types.c',
  'library/variables.c',
  'encoding.c',
  'source.c',
)

# The command line.
driver_sources = toy_sources + [page_template] + files(
  'check.c',
  'command.c',
  'compile.c',
  'dump/choice.c',
  'dump/command.c',
  'dump/dump.c',
  'dump/tables.c',
  'explain/assembly.c',
  'explain/columns.c',
  'explain/command.c',
  'explain/page.c',
  'explain/page_function.c',
  'explain/page_tables.c',
  'explain/page_trace.c',
  'explain/overview.c',
  'explain/source_lines.c',
  'explain/words.c',
  'files.c',
  'help.c',
  'opt.c',
  'options.c',
  'platform.c',
  'report.c',
  'run.c',
  'tree_writer.c',
)
driver_arguments = [
  '-DEHC_VERSION="@0@"'.format(meson.project_version()),
  '-D_DEFAULT_SOURCE', # for platform.c
]

driver_resources = []
if host_machine.system() == 'windows'
  driver_resources = import('windows').compile_resources(
    'windows.rc',
    depend_files: 'windows.manifest',
    include_directories: include_directories('.'),
  )
endif
