generated_files += custom_target(
  'help',
  input: ['inlay.1.in', 'inlay.bash.in', 'inlay.fish.in', 'inlay.zsh.in'],
  output: ['inlay.1', 'inlay', 'inlay.fish', '_inlay'],
  command: [find_program('convert.py'), inlay_program, '@INPUT@', '@OUTPUT@'],
  install: true,
  install_dir: [
    get_option('mandir') / 'man1',
    get_option('datadir') / 'bash-completion' / 'completions',
    get_option('datadir') / 'fish' / 'vendor_completions.d',
    get_option('datadir') / 'zsh' / 'site-functions',
  ],
)
