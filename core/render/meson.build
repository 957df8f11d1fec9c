library_parts += static_library(
  'render',
  'channel.c',
  'develop.c',
  'effects.c',
  'holes.c',
  'noise-meter.c',
  'probe.c',
  'render.c',
  dependencies: [base_dep, cglm_dep],
)
