cli_test_env = test_env
cli_test_env.set('INLAY_PROGRAM', inlay_program.full_path())
if not get_option('editor')
  cli_test_env.set('INLAY_WITHOUT_EDITOR', '1')
endif

cli_test_dep = declare_dependency(
  link_with: static_library('program', 'program.c', dependencies: [base_dep, json_dep]),
  dependencies: [test_support_dep, json_dep],
)

foreach name : ['bad-input', 'gate', 'ir', 'main', 'nodes', 'probe', 'render', 'review', 'table', 'validate']
  test(
    'cli-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: cli_test_dep),
    depends: programs,
    env: cli_test_env,
    protocol: 'tap',
    suite: 'cli',
    timeout: 120,
  )
endforeach

test(
  'cli-bake',
  executable('test-bake', 'test-bake.c', link_with: image_test_support, dependencies: cli_test_dep),
  depends: inlay_program,
  env: cli_test_env,
  protocol: 'tap',
  suite: 'cli',
  timeout: 120,
)

test(
  'cli-german',
  executable('test-german', 'test-german.c', dependencies: cli_test_dep),
  depends: [inlay_program, translations],
  env: cli_test_env,
  protocol: 'tap',
  suite: 'cli',
  timeout: 120,
)
