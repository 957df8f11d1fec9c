# Other tests run the same commands under the sanitizers.
if get_option('b_sanitize') != 'none'
  subdir_done()
endif

test(
  'manual',
  find_program('test-manual.py'),
  depends: inlay_program,
  env: cli_test_env,
  protocol: 'tap',
  suite: 'manual',
  timeout: 300,
)
