library_parts += static_library(
  'pack',
  'drawings.c',
  'fonts.c',
  'pack.c',
  dependencies: [
    base_dep,
    cglm_dep,
    dependency('fontconfig', include_type: 'system'),
    dependency('pangofc', include_type: 'system'),
  ],
)
