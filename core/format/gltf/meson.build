library_parts += static_library(
  'gltf',
  'export-material.c',
  'glb-writer.c',
  'gltf-export.c',
  'gltf-import.c',
  'import-material.c',
  'import-texture.c',
  dependencies: [base_dep, cglm_dep, dependency('json-c')],
)
