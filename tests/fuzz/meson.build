# Every build compiles the fuzzer's entry points, but only the one that `run` sets up can link them.
fuzz_targets = static_library('fuzz-targets', 'fuzzer.c', 'targets.c', dependencies: inlay_dep)

if fuzzing
  executable(
    'fuzzer',
    link_whole: fuzz_targets,
    link_args: '-fsanitize=fuzzer',
    dependencies: test_support_dep,
  )
endif

fuzz_tests = {
  'replay': ['test-replay.c'],
  'random-graphs': ['random-graph.c', 'test-random-graphs.c'],
}

foreach name, sources : fuzz_tests
  test(
    name,
    executable('test-' + name, sources, link_with: fuzz_targets, dependencies: test_support_dep),
    env: test_env,
    protocol: 'tap',
    suite: 'fuzz',
    timeout: 300,
  )
endforeach
