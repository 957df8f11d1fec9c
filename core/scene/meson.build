library_parts += static_library(
  'inlay-scene',
  'camera.c',
  'shot.c',
  dependencies: [base_dep, cglm_dep],
)
