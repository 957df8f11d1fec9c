library_parts += static_library(
  'inlay-surface',
  'anchor.c',
  'bridges.c',
  'chart.c',
  'cone-fit.c',
  'edge-map.c',
  'surface.c',
  'topology.c',
  'tree.c',
  'unfolding.c',
  'vec.c',
  dependencies: [base_dep, cglm_dep],
)
