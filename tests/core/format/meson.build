foreach name : ['outputs', 'reader', 'writer']
  test(
    'format/' + name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: [graph_fixture_dep, xml_dep]),
    env: test_env,
    protocol: 'tap',
  )
endforeach

test(
  'format/released',
  executable('test-released', 'test-released.c', dependencies: test_support_dep),
  env: test_env,
  protocol: 'tap',
)

subdir('materialx')
subdir('glsl')
subdir('import')
