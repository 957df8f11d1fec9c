
test(
  'environment',
  executable('test-environment', 'test-environment.c', dependencies: test_support_dep),
  env: test_env,
  protocol: 'tap',
)

scene_fixture = static_library('scene-fixture', 'scene-fixture.c', dependencies: test_support_dep)

foreach name : ['camera', 'look', 'probe-point', 'scene']
  test(
    name,
    executable(
      'test-' + name,
      'test-' + name + '.c',
      link_with: scene_fixture,
      dependencies: test_support_dep,
    ),
    env: test_env,
    protocol: 'tap',
    suite: 'scene',
  )
endforeach
