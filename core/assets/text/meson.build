# librsvg loads all of these already, so they add nothing to the time to start.
library_parts += static_library(
  'text',
  'distance-field.c',
  'fonts.c',
  'lettering.c',
  'outline.c',
  dependencies: [
    base_dep,
    dependency('fontconfig', include_type: 'system'),
    dependency('pangocairo', include_type: 'system'),
    dependency('pangofc', include_type: 'system'),
  ],
)
