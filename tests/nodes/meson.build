node_tests = [
  'artwork',
  'bevel',
  'decal',
  'decal-trees',
  'displacement',
  'geometry',
  'groups',
  'maths',
  'ramps',
  'pattern-filters',
  'patterns',
  'registry',
  'shapes',
  'spaces',
  'svg-paths',
  'text',
  'values',
]

node_test_deps = [
  test_support_dep,
  dependency('cairo'),
  dependency('libpng'),
  dependency('librsvg-2.0', include_type: 'system'),
]

foreach name : node_tests
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: node_test_deps),
    env: test_env,
    priority: name == 'registry' ? 1 : 0,
    protocol: 'tap',
    suite: 'nodes',
    timeout: 300,
  )
endforeach

subdir('placing')
