graph_fixture_dep = declare_dependency(
  link_with: static_library(
    'graph-fixture',
    'fixture.c',
    dependencies: inlay_dep,
  ),
  dependencies: test_support_dep,
)

foreach name : ['commands', 'editing', 'inputs', 'scene-settings']
  test(
    'graph/' + name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: graph_fixture_dep),
    env: test_env,
    protocol: 'tap',
  )
endforeach
