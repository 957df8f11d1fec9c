# The programs that run.py starts.
timing_dep = declare_dependency(
  link_with: static_library('timing', 'timing.c', dependencies: inlay_dep),
  dependencies: inlay_dep,
)
bench_programs = []
foreach name, dependencies : {
  'bake': [epoxy_dep],
  'canvas': [ui_dep],
  'editor': [editor_dep, examples_dep],
  'glsl': [epoxy_dep],
  'preview': [ui_dep],
  'stickers': [],
}
  bench_programs += executable(
    'bench-' + name,
    'bench-@0@.c'.format(name),
    dependencies: [dependencies, timing_dep],
  )
endforeach

alias_target('bench', bench_programs, inlay_program, inlay_editor)
