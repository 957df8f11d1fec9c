drag_source = executable('drag-source', 'support/drag-source.c', dependencies: gtk_dep)
examples_dep = declare_dependency(
  compile_args: [
    '-DEXAMPLES_FOLDER="@0@"'.format(meson.project_source_root() / 'data' / 'examples'),
    '-DDRAG_SOURCE_PROGRAM="@0@"'.format(drag_source.full_path()),
    '-DEDITOR_PROGRAM="@0@"'.format(inlay_editor.full_path()),
    '-DSCHEMA_FOLDER="@0@"'.format(schema_build_dir),
  ],
)
ui_test_deps = [editor_dep, examples_dep, test_support_dep, dependency('gtk4-x11')]
ui_test_support = static_library(
  'ui-test-support',
  'layers/fixture.c',
  'support/desktop.c',
  'support/editor.c',
  dependencies: ui_test_deps,
)

foreach name, source : {
  'artwork': 'layers/test-artwork.c',
  'desktop': 'window/test-desktop.c',
  'dialogs': 'interchange/test-dialogs.c',
  'editing': 'window/test-editing.c',
  'files': 'window/test-files.c',
  'habits': 'window/test-habits.c',
  'inspector': 'inspector/test-inspector.c',
  'navigation': 'viewport/test-navigation.c',
  'placing': 'viewport/test-placing.c',
  'preview': 'viewport/test-preview.c',
  'readings': 'layers/test-readings.c',
  'scrubbing': 'inspector/test-scrubbing.c',
  'session': 'session/test-session.c',
  'stack': 'layers/test-stack.c',
}
  test(
    'editor-' + name,
    executable('test-' + name, source, link_with: ui_test_support, dependencies: ui_test_deps),
    depends: [drag_source, inlay_editor],
    env: test_env,
    protocol: 'tap',
    suite: 'ui',
    timeout: 300,
  )
endforeach

subdir('canvas')
