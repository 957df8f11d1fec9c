"""Runs inside Blender, on a ball with decals from in_blender.py. Draws it as plain paint, links the
decals, and prints the time of the next picture."""

import time

import bpy

scene = bpy.context.scene
scene.render.engine = "BLENDER_EEVEE"
scene.eevee.taa_render_samples = 1

tree = bpy.data.objects["Sphere"].active_material.node_tree
surface = next(node for node in tree.nodes if node.type == "OUTPUT_MATERIAL").inputs["Surface"]
decals = paint = surface.links[0].from_node
while paint.type == "MIX_SHADER":
    paint = paint.inputs[1].links[0].from_node

tree.links.new(paint.outputs[0], surface)
bpy.ops.render.render()

print("linking", flush=True)
start = time.perf_counter()
tree.links.new(decals.outputs[0], surface)
bpy.ops.render.render()
print("result", time.perf_counter() - start, flush=True)
