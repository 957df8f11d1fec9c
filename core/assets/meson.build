subdir('image')
subdir('mesh')
