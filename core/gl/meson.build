epoxy_dep = dependency('epoxy', version: '>= 1.5')

gl_resources = gnome.compile_resources(
  'gl-resources',
  'gl.gresource.xml',
  source_dir: meson.project_source_root(),
  c_name: 'inlay_gl',
)

library_parts += static_library(
  'gl',
  'buffer.c',
  'cause.c',
  'context.c',
  'gl-renderer.c',
  'glsl.c',
  'lights.c',
  'material.c',
  'mesh-buffers.c',
  'painter.c',
  'peeler.c',
  'pipeline.c',
  'prober.c',
  'shader-cache.c',
  'shader.c',
  'shadows.c',
  'stage.c',
  'steps.c',
  'texel-store.c',
  'view.c',
  gl_resources,
  dependencies: [base_dep, cglm_dep, epoxy_dep],
)
