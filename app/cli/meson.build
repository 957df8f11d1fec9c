cli_sources = files(
  'command.c',
  'input.c',
  'main.c',
  'node-listing.c',
  'nodes.c',
  'output.c',
  'report.c',
  'validate.c',
)
