# Geometry, hit testing, placement and edits need no GTK, and are tested without a display.
canvas_model_dep = declare_dependency(
  link_with: static_library(
    'canvas-model',
    'card.c',
    'diagram.c',
    'edits.c',
    'geometry.c',
    'link-drag.c',
    'placement.c',
    'search.c',
    'summary.c',
    'topology.c',
    dependencies: inlay_dep,
  ),
  dependencies: inlay_dep,
)

# Dropping files uses ui/common, so a program with the whole widget also links ui_dep.
canvas_dep = declare_dependency(
  link_with: static_library(
    'canvas',
    'canvas-drop.c',
    'canvas-keys.c',
    'canvas-navigation.c',
    'canvas-pointer.c',
    'canvas-tooltip.c',
    'canvas.c',
    'card-art.c',
    'painter.c',
    'palette.c',
    'search-popover.c',
    'sprites.c',
    'wire-layer.c',
    dependencies: [gtk_dep, canvas_model_dep],
  ),
  dependencies: [gtk_dep, canvas_model_dep],
)
