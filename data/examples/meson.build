examples_install_dir = get_option('datadir') / 'inlay' / 'examples'

# The editor finds these copies when it runs from the build tree.
foreach name : [
  'badge-masks.svg',
  'badge.svg',
  'bottle-label.inlay',
  'enamel-badge.inlay',
  'label.svg',
  'snow-document.inlay',
  'snow.inlay',
]
  configure_file(input: name, output: name, copy: true)
endforeach
