library_parts += static_library(
  'format',
  'inlay-reader.c',
  'inlay-writer.c',
  'json-marks.c',
  'json-text.c',
  dependencies: [base_dep, dependency('json-c', version: '>= 0.15')],
)
