subdir('image')
subdir('mesh')
subdir('surface')
subdir('text')

library_parts += static_library(
  'assets',
  'assets.c',
  'file-check.c',
  'parallel.c',
  dependencies: base_dep,
)
