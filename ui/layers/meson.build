layers_sources = files(
  'layer-row.c',
  'layers-actions.c',
  'layers-drag.c',
  'layers-panel.c',
)
