# What the mesh reader and the library's importers must read alike. Both link it, and neither
# exports it.
mesh_source = static_library(
  'mesh-source',
  'collada-effect.c',
  'conventions.c',
  'file-search.c',
  'gltf-text.c',
  'mtl.c',
  'xml.c',
  gnu_symbol_visibility: 'hidden',
  dependencies: [base_dep, dependency('json-c'), dependency('libxml-2.0')],
)
library_parts += mesh_source
