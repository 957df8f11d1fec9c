xml_dep = dependency('libxml-2.0', include_type: 'system')

library_parts += static_library(
  'format',
  'baked-material.c',
  'draft-maps.c',
  'draft.c',
  'inlay-reader.c',
  'inlay-writer.c',
  'interchange.c',
  'json-entries.c',
  'json-marks.c',
  'json-mend.c',
  'json-text.c',
  'json-words.c',
  'table.c',
  'table-values.c',
  'xml.c',
  dependencies: [base_dep, cglm_dep, xml_dep, cc.find_library('csv'), dependency('json-c', version: '>= 0.15')],
)

subdir('collada')
subdir('glsl')
subdir('gltf')
subdir('materialx')
subdir('obj')
subdir('pack')
