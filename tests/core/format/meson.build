foreach name : ['outputs', 'reader', 'writer']
  test(
    'format/' + name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: [graph_fixture_dep, xml_dep]),
    env: test_env,
    protocol: 'tap',
  )
endforeach

subdir('materialx')
subdir('glsl')
subdir('import')
