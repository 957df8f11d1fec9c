shader_sources = files(
  'shader-panel.c',
)
