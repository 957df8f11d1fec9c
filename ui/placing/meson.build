placing_sources = files(
  'artwork.c',
  'looks.c',
  'names.c',
  'projection.c',
  'stand-in.c',
  'texture-set.c',
)
