# The programs that run.py starts.
timing_dep = declare_dependency(
  link_with: static_library('timing', 'timing.c', dependencies: inlay_dep),
  dependencies: inlay_dep,
)
benchmarks = {'bake': [epoxy_dep], 'glsl': [epoxy_dep], 'stickers': []}
if get_option('editor')
  benchmarks += {
    'canvas': [editor_dep],
    'editor': [editor_dep, examples_dep],
    'preview': [editor_dep],
  }
endif

bench_programs = []
foreach name, dependencies : benchmarks
  bench_programs += executable(
    'bench-' + name,
    'bench-@0@.c'.format(name),
    dependencies: [dependencies, timing_dep],
  )
endforeach

alias_target('bench', bench_programs, programs)
