subdir('examples')
subdir('library')
subdir('settings')
