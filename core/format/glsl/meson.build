library_parts += static_library(
  'glsl',
  'atlas.c',
  'compiling.c',
  'draw-states.c',
  'glsl-export.c',
  'linker.c',
  'mesh-file.c',
  'stages.c',
  gnome.compile_resources('glsl-resources', 'glsl.gresource.xml', c_name: 'inlay_glsl'),
  dependencies: [base_dep, cglm_dep, epoxy_dep, dependency('json-c')],
)
