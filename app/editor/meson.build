# A library, so that tests can host the real application.
editor_dep = declare_dependency(
  link_with: static_library('editor', 'application.c', dependencies: ui_dep),
  dependencies: [ui_dep, allocator_dep],
)

inlay_editor = executable(
  'inlay-editor',
  'main.c',
  c_args: [
    '-DEXAMPLESDIR="@0@"'.format(to_prefix / content_install_dir / 'examples'),
    '-DSCHEMADIR="@0@"'.format(to_prefix / schema_install_dir),
  ],
  dependencies: [editor_dep, resources_dep],
  install: true,
  install_rpath: library_rpath,
)
