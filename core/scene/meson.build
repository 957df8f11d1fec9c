library_parts += static_library(
  'inlay-scene',
  'camera.c',
  'environment-filter.c',
  'environment-grid.c',
  'environment.c',
  'framing.c',
  'placement.c',
  'probe-point.c',
  'shot.c',
  'studio-environment.c',
  dependencies: [base_dep, cglm_dep, kernels_dep],
)
