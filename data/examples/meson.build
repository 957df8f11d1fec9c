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
  'hidden-lines.inlay',
  'label.svg',
  'outline.inlay',
  'snow-document.inlay',
  'snow.inlay',
]
  configure_file(input: name, output: name, copy: true)
endforeach
