subdir('examples')
subdir('library')
