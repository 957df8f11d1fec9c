xml_dep = dependency('libxml-2.0', include_type: 'system')

library_parts += static_library(
  'format',
  'inlay-reader.c',
  'inlay-writer.c',
  'interchange.c',
  'json-marks.c',
  'json-text.c',
  'losses.c',
  'outputs.c',
  'xml.c',
  dependencies: [base_dep, cglm_dep, xml_dep, dependency('json-c', version: '>= 0.15')],
)
