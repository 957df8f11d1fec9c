library_parts += static_library(
  'inlay-mesh',
  'built-in-meshes.c',
  'mesh-load.c',
  'mesh.c',
  dependencies: [base_dep, cglm_dep],
)
