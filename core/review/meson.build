library_parts += static_library(
  'review',
  'changes.c',
  'merge.c',
  'parity.c',
  'perception.c',
  'users.c',
  dependencies: [base_dep, cglm_dep],
)
