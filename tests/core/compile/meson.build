foreach name : ['channels', 'compile', 'layers']
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: test_support_dep),
    env: test_env,
    protocol: 'tap',
    suite: 'compile',
    timeout: 300,
  )
endforeach
