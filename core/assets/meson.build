subdir('image')
subdir('mesh')
subdir('text')

library_parts += static_library('assets', 'assets.c', dependencies: base_dep)
