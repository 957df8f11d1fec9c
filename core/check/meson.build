library_parts += static_library(
  'check',
  'check.c',
  'check-advice.c',
  'check-cycles.c',
  'check-groups.c',
  'check-nodes.c',
  'check-scene.c',
  dependencies: base_dep,
)
