examples_install_dir = get_option('datadir') / 'inlay' / 'examples'

# The editor finds these copies when it runs from the build tree.
foreach name : [
  'badge-masks.svg',
  'badge.svg',
  'bottle-label.inlay',
  'coplanar-decals.inlay',
  'crossing-panes.inlay',
  'cut-away.inlay',
  'enamel-badge.inlay',
  'glass-caustic.inlay',
  'hidden-lines.inlay',
  'label.svg',
  'matte-floor.inlay',
  'outline.inlay',
  'snow-document.inlay',
  'snow.inlay',
  'table.svg',
]
  configure_file(input: name, output: name, copy: true)
endforeach
