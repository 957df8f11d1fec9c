foreach name, flags : instruction_sets
  library_parts += static_library(
    'bake-' + name,
    'shade.c',
    # So that every instruction set finds the same points.
    c_args: [flags, '-ffp-contract=off', '-DINLAY_ISA_SUFFIX=' + name],
    gnu_symbol_visibility: 'hidden',
    dependencies: cpu_deps,
  )
endforeach

library_parts += static_library(
  'bake',
  'atlas.c',
  'bake-picture.c',
  'bake.c',
  'baker.c',
  'cast.c',
  'channel-layers.c',
  'layout/charts.c',
  'layout/packing.c',
  'maps.c',
  'obj-writer.c',
  'pieces.c',
  'raster.c',
  'shared-texels.c',
  'tangents.c',
  'texture-set.c',
  dependencies: [cpu_deps, dependency('json-c'), dependency('stb', include_type: 'system')],
)
