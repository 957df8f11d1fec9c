foreach name : ['decal', 'decal-trees', 'registry', 'values']
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: test_support_dep),
    env: test_env,
    protocol: 'tap',
    suite: 'nodes',
    timeout: 300,
  )
endforeach
