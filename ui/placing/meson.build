placing_sources = files(
  'artwork.c',
  'looks.c',
  'names.c',
  'projection.c',
  'texture-set.c',
)
