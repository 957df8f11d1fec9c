foreach name : ['displace', 'snow', 'survey']
  test(
    name,
    executable(
      'test-' + name,
      'test-@0@.c'.format(name),
      c_args: '-DEXAMPLES_FOLDER="@0@"'.format(meson.project_source_root() / 'data' / 'examples'),
      link_with: shots,
      dependencies: test_support_dep,
    ),
    env: test_env,
    protocol: 'tap',
    suite: 'detail',
    timeout: 300,
  )
endforeach
