<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/inlay">
    <file alias="core/kernels/lanes.h">core/gl/shaders/lanes.glsl</file>
    <file alias="core/kernels/scalar.h">core/gl/shaders/scalar.glsl</file>
    <file>core/kernels/cells.h</file>
    <file>core/kernels/drawing.h</file>
    <file>core/kernels/environment.h</file>
    <file>core/kernels/fragment.h</file>
    <file>core/kernels/ggx.h</file>
    <file>core/kernels/image.h</file>
    <file>core/kernels/leaf.h</file>
    <file>core/kernels/lobes.h</file>
    <file>core/kernels/mesh-codes.h</file>
    <file>core/kernels/mesh.h</file>
    <file>core/kernels/noise.h</file>
    <file>core/kernels/path-codes.h</file>
    <file>core/kernels/paths.h</file>
    <file>core/kernels/point.h</file>
    <file>core/kernels/table-codes.h</file>
    <file>core/kernels/table.h</file>
    <file>core/kernels/vector.h</file>
    <file>core/gl/shaders/background.frag</file>
    <file>core/gl/shaders/compose.frag</file>
    <file>core/gl/shaders/convert.glsl</file>
    <file>core/gl/shaders/cover.vert</file>
    <file>core/gl/shaders/empty.frag</file>
    <file>core/gl/shaders/fragment.frag</file>
    <file>core/gl/shaders/hit.frag</file>
    <file>core/gl/shaders/layer.glsl</file>
    <file>core/gl/shaders/lit.frag</file>
    <file>core/gl/shaders/mark.frag</file>
    <file>core/gl/shaders/mesh.vert</file>
    <file>core/gl/shaders/paint.glsl</file>
    <file>core/gl/shaders/probe.frag</file>
    <file>core/gl/shaders/program.glsl</file>
    <file>core/gl/shaders/samplers.glsl</file>
    <file>core/gl/shaders/stroke.vert</file>
    <file>core/gl/shaders/suns.glsl</file>
    <file>core/gl/shaders/surface.glsl</file>
    <file>core/gl/shaders/textures.glsl</file>
    <file>core/gl/shaders/tint.frag</file>
    <file>core/gl/shaders/view.glsl</file>
  </gresource>
</gresources>
