# A library, so that tests can host the real application.
editor_dep = declare_dependency(
  link_with: static_library('editor', 'application.c', dependencies: ui_dep),
  dependencies: ui_dep,
)

inlay_editor = executable(
  'inlay-editor',
  'main.c',
  c_args: [
    '-DEXAMPLESDIR="@0@"'.format(get_option('prefix') / examples_install_dir),
    '-DSCHEMADIR="@0@"'.format(get_option('prefix') / schema_install_dir),
  ],
  dependencies: [editor_dep, resources_dep],
)
