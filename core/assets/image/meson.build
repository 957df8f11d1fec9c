# As system headers, since OpenEXR's and librsvg's do not pass our warnings.
image_deps = []
foreach name : [
  'cairo-svg',
  'gdk-pixbuf-2.0',
  'lcms2',
  'libisal',
  'libjpeg',
  'libpng',
  'librsvg-2.0',
  'libtiff-4',
  'libxml-2.0',
  'OpenEXR',
  'stb',
  'zlib',
]
  image_deps += dependency(name, include_type: 'system')
endforeach

library_parts += static_library(
  'image',
  'contours.c',
  'encoding.c',
  'image-writer.c',
  'orientation.c',
  'path-layers.c',
  'path-paints.c',
  'path-tree.c',
  'picture.c',
  'profile.c',
  'read-exr.c',
  'read-jpeg.c',
  'read-pixbuf.c',
  'read-png.c',
  'read-radiance.c',
  'read-svg.c',
  'read-tiff.c',
  'srgb-encoder.c',
  'svg-effects.c',
  'svg-style.c',
  'texture-load.c',
  'texture.c',
  'tones.c',
  'traced.c',
  'write-exr.c',
  'write-png.c',
  dependencies: [base_dep, image_deps],
)
