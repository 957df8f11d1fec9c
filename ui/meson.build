# The versions are pinned so that a call which Debian 12 lacks is a warning on any system.
gtk_dep = declare_dependency(
  dependencies: [
    dependency('gtk4', version: '>= 4.8'),
    dependency('libadwaita-1', version: '>= 1.2'),
  ],
  compile_args: [
    '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
    '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
    '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  ],
)

# Apart, since the canvas's model uses these and links no GTK.
wording_dep = declare_dependency(
  link_with: static_library(
    'wording',
    'common/label.c',
    'common/quantity.c',
    dependencies: inlay_dep,
  ),
  dependencies: inlay_dep,
)

subdir('canvas')
subdir('layers')
subdir('placing')
subdir('shader')
subdir('viewport')

ui_resources = gnome.compile_resources(
  'resources',
  'resources.xml',
  c_name: 'inlay',
  source_dir: meson.project_source_root() / 'data',
)

# Linked whole, since nothing refers to the resources by a symbol.
ui_dep = declare_dependency(
  link_whole: static_library(
    'ui',
    'common/accessible.c',
    'common/background.c',
    'common/dialogs.c',
    'common/file-kind.c',
    'common/lane.c',
    'common/number-entry.c',
    'common/picture-view.c',
    'common/renderer.c',
    'common/text-entry.c',
    'common/tooltip.c',
    'findings/findings-panel.c',
    'inspector/color-editor.c',
    'inspector/editors.c',
    'inspector/field.c',
    'inspector/file-editor.c',
    'inspector/field-list.c',
    'inspector/inspector.c',
    'inspector/node-page.c',
    'inspector/parameters-page.c',
    'inspector/port-form.c',
    'inspector/scene-inputs.c',
    'inspector/scene-page.c',
    'inspector/section.c',
    'inspector/stops-editor.c',
    'inspector/stops-graph.c',
    'inspector/text-editor.c',
    'interchange/dialogs.c',
    'interchange/report.c',
    'interchange/transfer-dialog.c',
    'interchange/transfer.c',
    'library/browser.c',
    'library/thumbnail.c',
    'outline/outline-lines.c',
    'outline/outline.c',
    'render/render-job.c',
    'render/render-options-panel.c',
    'render/render-window.c',
    'session/autosave.c',
    'session/borrowing.c',
    'session/deep-checker.c',
    'session/document-file.c',
    'session/draft.c',
    'session/edits.c',
    'session/evaluator.c',
    'session/pick.c',
    'session/saving.c',
    'session/selection.c',
    'session/settings.c',
    'session/watcher.c',
    'window/window-actions.c',
    'window/window-drafts.c',
    'window/window-files.c',
    'window/window.c',
    'workspace/workspace-actions.c',
    'workspace/workspace-disk.c',
    'workspace/workspace-files.c',
    'workspace/workspace-layout.c',
    'workspace/workspace-scene.c',
    'workspace/workspace.c',
    layers_sources,
    placing_sources,
    shader_sources,
    viewport_sources,
    compiled_schema,
    ui_resources,
    c_pch: 'pch/toolkit.h',
    dependencies: [canvas_dep, epoxy_dep, inlay_dep],
  ),
  dependencies: [canvas_dep, inlay_dep],
)
