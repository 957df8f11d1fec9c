embree4 = cc.find_library('embree4', has_headers: 'embree4/rtcore.h', required: false)
if embree4.found()
  embree_dep = declare_dependency(dependencies: embree4, compile_args: '-DINLAY_EMBREE_4')
else
  embree_dep = cc.find_library('embree3', has_headers: 'embree3/rtcore.h')
endif

# inlay_cpu_get_isa() asks the processor for each of these.
widest_isa = host_machine.cpu_family() == 'x86_64' ? get_option('widest_isa') : 'baseline'
instruction_sets = {'baseline': []}
avx2_flags = ['-mavx2', '-mfma', '-mbmi']
if widest_isa != 'baseline'
  # Here GCC would copy structs in narrow pieces, and a vector that is read from those has to wait.
  whole_moves = cc.get_supported_arguments('-mmove-max=256', '-mstore-max=256')
  instruction_sets += {'avx2': avx2_flags + whole_moves}
endif
if widest_isa == 'avx512'
  instruction_sets += {'avx512': avx2_flags + ['-mavx512f', '-mavx512dq', '-mavx512vl']}
endif

isa_dep = declare_dependency(
  compile_args: '-DINLAY_N_ISAS=@0@'.format(instruction_sets.keys().length()),
)
cpu_deps = [base_dep, cglm_dep, embree_dep, isa_dep, kernels_dep]

# Clang takes many minutes to instrument these, and they read no file.
fuzzing = get_option('c_args').contains('-fsanitize=fuzzer-no-link')

simd_parts = {
  # Fine patterns magnify a last-place difference. With no fused multiply-add, every instruction set
  # rounds a material alike.
  'evaluator': [['simd/evaluator.c'], ['-ffp-contract=off']],
  'tracer': [
    [
      'simd/camera.c',
      'simd/emitters.c',
      'simd/engine.c',
      'simd/intersect.c',
      'simd/lights.c',
      'simd/matte.c',
      'simd/paint.c',
      'simd/photons.c',
      'simd/refraction.c',
      'simd/shade.c',
      'simd/sky.c',
      'simd/splats.c',
      'simd/surface.c',
      'simd/twins.c',
    ],
    [],
  ],
}

foreach name, flags : instruction_sets
  foreach part, sources_and_flags : simd_parts
    # Instrumenting is slow, so each part has it once. The evaluator's tests run every instruction
    # set, and nearly all of the tracer's run the widest.
    is_plain = fuzzing or name != (part == 'evaluator' ? 'baseline' : widest_isa)
    uninstrumented = is_plain ? ['-fno-sanitize=all'] : []
    library_parts += static_library(
      '@0@-@1@'.format(part, name),
      sources_and_flags[0],
      c_args: [flags, sources_and_flags[1], uninstrumented, '-DINLAY_ISA_SUFFIX=' + name],
      gnu_symbol_visibility: 'hidden',
      dependencies: cpu_deps,
    )
  endforeach
endforeach

library_parts += static_library(
  'cpu',
  'caustics.c',
  'cpu-renderer.c',
  'emitter-table.c',
  'frame.c',
  'hull.c',
  'lamp-tree.c',
  'overlaps.c',
  'photon-map.c',
  'plan.c',
  'quads.c',
  'scenery.c',
  'sky-table.c',
  'tape.c',
  'texture-set.c',
  'world.c',
  dependencies: cpu_deps,
)
