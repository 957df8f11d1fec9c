placing_sources = files(
  'artwork.c',
  'looks.c',
  'names.c',
  'projection.c',
  'stack-edits.c',
  'stack.c',
  'stand-in.c',
  'texture-set.c',
  'transplant.c',
  'treatments.c',
)
