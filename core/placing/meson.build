library_parts += static_library(
  'inlay-placing',
  'edits.c',
  'outline.c',
  'placing.c',
  dependencies: [base_dep, cglm_dep],
)
