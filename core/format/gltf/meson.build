library_parts += static_library(
  'gltf',
  'export-material.c',
  'glb-writer.c',
  'gltf-export.c',
  dependencies: [base_dep, cglm_dep, dependency('json-c')],
)
