canvas_fixture_dep = declare_dependency(
  link_with: static_library('canvas-fixture', 'fixture.c', dependencies: canvas_model_dep),
  dependencies: [canvas_model_dep, examples_dep, test_support_dep],
)

foreach name : ['diagram', 'edits', 'geometry', 'placement', 'search']
  test(
    'canvas-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: canvas_fixture_dep),
    env: test_env,
    protocol: 'tap',
    suite: 'ui',
  )
endforeach

test(
  'canvas-wire-layer',
  executable('test-wire-layer', 'test-wire-layer.c', dependencies: canvas_dep),
  env: test_env,
  protocol: 'tap',
  suite: 'ui',
)

foreach name, program : {'widget': 'test-canvas', 'features': 'test-features'}
  test(
    'canvas-' + name,
    executable(
      program,
      program + '.c',
      link_with: ui_test_support,
      dependencies: [ui_test_deps, canvas_fixture_dep],
    ),
    env: test_env,
    protocol: 'tap',
    suite: 'ui',
    timeout: 300,
  )
endforeach
