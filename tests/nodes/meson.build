node_tests = [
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
  'text',
  'values',
]

foreach name : node_tests
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [test_support_dep, dependency('cairo')]),
    env: test_env,
    protocol: 'tap',
    suite: 'nodes',
    timeout: 300,
  )
endforeach
