library_parts += static_library(
  'output',
  'json-build.c',
  'losses.c',
  'outputs.c',
  'staged-stream.c',
  dependencies: [base_dep, cglm_dep, dependency('json-c')],
)
