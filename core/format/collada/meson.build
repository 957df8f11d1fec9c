library_parts += static_library(
  'collada',
  'collada-export.c',
  'collada-import.c',
  'elements.c',
  'export-effect.c',
  'geometry-faults.c',
  'import-effect.c',
  dependencies: [base_dep, cglm_dep, xml_dep, dependency('json-c')],
)
