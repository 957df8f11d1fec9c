subdir('source')
subdir('reader')

library_parts += static_library(
  'inlay-mesh',
  'built-in-meshes.c',
  'edge-map.c',
  'mesh-load.c',
  'mesh.c',
  'reader-reply.c',
  'weld.c',
  'wireframe.c',
  # Both are relative to the folder that holds libinlay.
  c_args: [
    '-DINLAY_BUILT_READER="core/assets/mesh/reader/inlay-mesh-reader"',
    '-DINLAY_INSTALLED_READER="inlay/inlay-mesh-reader"',
  ],
  dependencies: [base_dep, cglm_dep],
  link_depends: mesh_reader,
)
