# Another program cannot link a sanitized library as the manual says.
if get_option('b_sanitize') != 'none'
  subdir_done()
endif

install_test_env = cli_test_env
install_test_env.set('CC', ' '.join(cc.cmd_array()))
install_test_env.set('CFLAGS', ' '.join(get_option('c_args')))
install_test_env.set('LDFLAGS', ' '.join(get_option('c_link_args')))
install_test_env.set('BUILD_PKG_CONFIG_PATH', ':'.join(get_option('pkg_config_path')))

foreach name : ['installed', 'subproject']
  test(
    name,
    find_program('test-' + name),
    args: [meson.project_build_root(), get_option('prefix')],
    depends: [generated_files, programs, translations],
    env: install_test_env,
    priority: name == 'subproject' ? 2 : 0,
    protocol: 'tap',
    suite: 'install',
    timeout: 600,
  )
endforeach
