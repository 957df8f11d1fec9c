cli_sources = files(
  'command.c',
  'destination.c',
  'input.c',
  'ir.c',
  'main.c',
  'node-listing.c',
  'nodes.c',
  'output.c',
  'probe.c',
  'render.c',
  'report.c',
  'validate.c',
)
