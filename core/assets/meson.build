subdir('image')
subdir('mesh')

library_parts += static_library('assets', 'assets.c', dependencies: base_dep)
