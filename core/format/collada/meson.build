library_parts += static_library(
  'collada',
  'collada-export.c',
  'elements.c',
  'export-effect.c',
  dependencies: [base_dep, cglm_dep, xml_dep, dependency('json-c')],
)
