"""The part of the benchmark that runs inside Blender.

build SCENE FOLDER                  saves a scene of scenes.py for Cycles, and any file that it needs
bake IN.blend SIZE SAMPLES FOLDER   bakes the ball's colour, roughness and normal to PNG files
noise FIRST.exr SECOND.exr          prints the noise and the mean of two renders of one picture
room LIGHTING SAMPLES OUT.exr       renders the diffuse room of scenes.py
compare OURS.exr THEIRS.exr         prints the ratio of their means, and their relative difference
"""

import math
import pathlib
import sys

import bpy
import numpy
from mathutils import Matrix, Vector

sys.path.insert(0, str(pathlib.Path(__file__).parent))
import scenes


class Tree:
    """A material's nodes. An input takes a value or another node's output."""

    def __init__(self):
        self.material = bpy.data.materials.new("material")
        self.material.use_nodes = True
        self.tree = self.material.node_tree
        self.tree.nodes.clear()

    def add(self, kind, inputs=None, **settings):
        node = self.tree.nodes.new("ShaderNode" + kind)
        for name, value in settings.items():
            setattr(node, name, value)
        for name, value in (inputs or {}).items():
            if isinstance(value, bpy.types.NodeSocket):
                self.tree.links.new(value, node.inputs[name])
            else:
                node.inputs[name].default_value = value
        return node.outputs

    def math(self, operation, first, second):
        return self.add("Math", {0: first, 1: second}, operation=operation)[0]

    def noise(self, position, settings):
        """Its mean is 0.5, half that of the noise in Inlay's scene."""
        inputs = {"Vector": position, "Scale": settings["frequency"], "Detail": settings["octaves"] - 1}
        return self.add("TexNoise", inputs)[0]

    def finish(self, surface):
        self.add("OutputMaterial", {"Surface": surface})
        return self.material


def facing(direction):
    """The rotation that takes +Z to the direction, and keeps +Y up."""
    forward = Vector(direction).normalized()
    right = Vector((0, 1, 0)).cross(forward).normalized()
    return Matrix((right, forward.cross(right), forward)).transposed()


def add_decal(tree, position, direction, size, image):
    """Returns the artwork's colour, and its alpha within the decal's reach."""
    turn = facing(direction)
    corner = Vector(direction) - turn @ Vector((size / 2, size / 2, 0))
    placing = {"Vector": position, "Location": corner, "Rotation": turn.to_euler(), "Scale": [size] * 3}
    local = tree.add("Mapping", placing, vector_type="TEXTURE")[0]
    art = tree.add("TexImage", {"Vector": local}, image=image, extension="CLIP")
    depth = tree.add("SeparateXYZ", {0: local})[2]
    return art["Color"], tree.math("MULTIPLY", art["Alpha"], tree.math("GREATER_THAN", depth, -1))


def ball_material(n_decals, artwork):
    tree = Tree()
    paint = {"Base Color": scenes.PAINT["color"] + [1], "Roughness": scenes.PAINT["roughness"]}
    if n_decals == 0:
        return tree.finish(tree.add("BsdfPrincipled", paint)[0])

    image = bpy.data.images.load(artwork)
    position = tree.add("TexCoord")["Object"]
    bump = {"Height": tree.noise(position, scenes.BUMP), "Distance": 2 * scenes.BUMP["scale"]}
    normal = tree.add("Bump", bump)[0]
    levels = {0: tree.noise(position, scenes.WEAR), 1: scenes.WEAR["low"] / 2, 2: scenes.WEAR["high"] / 2}
    left = tree.add("MapRange", levels, interpolation_type="SMOOTHSTEP")[0]
    surface = tree.add("BsdfPrincipled", {**paint, "Normal": normal})[0]
    for direction, size in scenes.placements(n_decals):
        color, alpha = add_decal(tree, position, direction, size, image)
        label = {"Base Color": color, "Roughness": scenes.LABEL_ROUGHNESS, "Normal": normal}
        layers = {0: tree.math("MULTIPLY", alpha, left), 1: surface, 2: tree.add("BsdfPrincipled", label)[0]}
        surface = tree.add("MixShader", layers)[0]
    return tree.finish(surface)


def add_ball(material):
    bpy.ops.mesh.primitive_uv_sphere_add(segments=256, ring_count=128)
    bpy.ops.object.shade_smooth()
    bpy.context.object.data.materials.append(material)


def glass_material():
    tree = Tree()
    return tree.finish(tree.add("BsdfGlass", {"Roughness": scenes.GLASS["roughness"], "IOR": 1.5})[0])


def add_mountain(scene):
    settings = scenes.MOUNTAIN
    tree = Tree()
    height = tree.noise(tree.add("TexCoord")["Object"], settings)
    shift = tree.add("Displacement", {"Height": height, "Midlevel": 0, "Scale": 2 * settings["scale"]})
    surface = tree.add("BsdfDiffuse", {"Color": settings["color"] + [1]})
    tree.add("OutputMaterial", {"Surface": surface[0], "Displacement": shift[0]})
    tree.material.cycles.displacement_method = "BOTH"

    bpy.ops.mesh.primitive_plane_add(
        size=2 * settings["reach"], location=(0, -settings["scale"], 0), rotation=(-math.pi / 2, 0, 0)
    )
    bpy.ops.object.shade_smooth()
    ground = bpy.context.object
    ground.data.materials.append(tree.material)
    ground.modifiers.new("divide", "SUBSURF").subdivision_type = "SIMPLE"
    ground.cycles.use_adaptive_subdivision = True
    scene.cycles.feature_set = "EXPERIMENTAL"
    scene.cycles.dicing_rate = scenes.DICING


def add_knot(path):
    """A fluted trefoil. It is written as a binary PLY file too, with its normals."""
    along, around = scenes.KNOT
    t = numpy.linspace(0, 2 * math.pi, along, endpoint=False)[:, None, None]
    angle = numpy.linspace(0, 2 * math.pi, around, endpoint=False)[None, :, None]
    spine = numpy.concatenate(
        [numpy.sin(t) + 2 * numpy.sin(2 * t), numpy.cos(t) - 2 * numpy.cos(2 * t), -numpy.sin(3 * t)], axis=2
    )
    side = numpy.cross(numpy.roll(spine, -1, 0) - spine, [0, 0, 1])
    up = numpy.cross(numpy.roll(spine, -1, 0) - spine, side)
    side, up = (axis / numpy.linalg.norm(axis, axis=2, keepdims=True) for axis in (side, up))
    radius = 0.55 + 0.04 * numpy.sin(8 * angle + 40 * t)
    points = 0.28 * (spine + radius * (numpy.cos(angle) * side + numpy.sin(angle) * up))
    a = numpy.arange(along * around).reshape(along, around)
    b, c, d = numpy.roll(a, -1, 1), numpy.roll(a, (-1, -1), (0, 1)), numpy.roll(a, -1, 0)
    triangles = numpy.stack([a, b, c, a, c, d], axis=2).reshape(-1, 3)

    mesh = bpy.data.meshes.new("knot")
    mesh.from_pydata(points.reshape(-1, 3).tolist(), [], triangles.tolist())
    mesh.polygons.foreach_set("use_smooth", [True] * len(triangles))
    mesh.materials.append(ball_material(0, None))
    bpy.context.collection.objects.link(bpy.data.objects.new("knot", mesh))

    normals = numpy.empty(points.size, "<f4")
    mesh.vertex_normals.foreach_get("vector", normals)
    faces = numpy.empty(len(triangles), [("count", "u1"), ("corners", "<i4", 3)])
    faces["count"], faces["corners"] = 3, triangles
    header = f"ply\nformat binary_little_endian 1.0\nelement vertex {along * around}\n"
    header += "".join(f"property float {name}\n" for name in "x y z nx ny nz".split())
    header += f"element face {len(triangles)}\nproperty list uchar int vertex_indices\nend_header\n"
    vertices = numpy.hstack([points.reshape(-1, 3), normals.reshape(-1, 3)]).astype("<f4")
    path.write_bytes(header.encode() + vertices.tobytes() + faces.tobytes())


def use_sky(scene, path):
    """A blue sky with a small, bright sun where the other scenes have theirs."""
    width, height = scenes.SKY_SIZE
    longitude = ((numpy.arange(width) + 0.5) / width - 0.5)[None, :] * 2 * math.pi
    latitude = ((numpy.arange(height) + 0.5) / height - 0.5)[:, None] * math.pi
    x, z = numpy.cos(latitude) * numpy.sin(longitude), -numpy.cos(latitude) * numpy.cos(longitude)
    y = numpy.sin(latitude) + 0 * x
    sun = Vector(scenes.SUN["direction"]).normalized()
    disc = 1500 * (sun.x * x + sun.y * y + sun.z * z > math.cos(0.025))
    clouds = 0.1 * numpy.sin(9 * x + 4 * z) * numpy.sin(14 * y)
    colors = [0.5 - fade * abs(y) + clouds + disc for fade in (0.35, 0.2, 0)]

    # Radiance's format, with no run lengths: three mantissas and an exponent, top row first.
    light = numpy.dstack(colors)[::-1]
    exponent = numpy.frexp(light.max(axis=2, keepdims=True))[1]
    texels = numpy.dstack([numpy.ldexp(light, 8 - exponent), exponent + 128]).astype("u1")
    path.write_bytes(f"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {height} +X {width}\n".encode() + texels.tobytes())

    # Blender's panoramas have +Z at the top and +X in the middle, and Inlay's +Y and -Z.
    scene.world.use_nodes = True
    nodes, links = scene.world.node_tree.nodes, scene.world.node_tree.links
    direction, turn, sky = (nodes.new("ShaderNode" + kind) for kind in ("TexCoord", "Mapping", "TexEnvironment"))
    turn.inputs["Rotation"].default_value = Matrix(((0, 0, -1), (-1, 0, 0), (0, 1, 0))).to_euler()
    sky.image = bpy.data.images.load(str(path))
    links.new(direction.outputs["Generated"], turn.inputs["Vector"])
    links.new(turn.outputs[0], sky.inputs["Vector"])
    links.new(sky.outputs[0], nodes["Background"].inputs["Color"])


def add_floor():
    chalk = Tree()
    bpy.ops.mesh.primitive_plane_add(
        size=2 * scenes.FLOOR["reach"], location=(0, -1, 0), rotation=(-math.pi / 2, 0, 0)
    )
    diffuse = chalk.add("BsdfDiffuse", {"Color": scenes.FLOOR["color"] + [1]})[0]
    bpy.context.object.data.materials.append(chalk.finish(diffuse))


def add_light(light):
    """In Blender 3.4, a point light's watts are 4π times its intensity, and an area light's 4 times."""
    kind = light["type"]
    place = light["direction" if kind == "sun" else "position"]
    bpy.ops.object.light_add(type=kind.upper(), location=place, rotation=facing(place).to_euler())
    data = bpy.context.object.data
    data.energy = light["intensity"] * {"sun": 1, "point": 4 * math.pi, "area": 4}[kind]
    if kind == "sun":
        data.angle = 0
    elif kind == "point":
        data.shadow_soft_size = 0
    else:
        data.shape = "RECTANGLE"
        data.size, data.size_y = light["size"]


def add_sky_and_camera(scene, sky):
    scene.world = bpy.data.worlds.new("sky")
    scene.world.color = sky

    position = Vector(scenes.CAMERA["position"])
    rotation = facing(position - Vector(scenes.CAMERA["target"])).to_euler()
    bpy.ops.object.camera_add(location=position, rotation=rotation)
    scene.camera = bpy.context.object
    scene.camera.data.angle = math.radians(scenes.CAMERA["fov"])


def configure(scene, size, samples, bounces):
    scene.render.engine = "CYCLES"
    scene.render.resolution_x = scene.render.resolution_y = size
    scene.render.image_settings.file_format = "OPEN_EXR"
    cycles = scene.cycles
    cycles.samples = samples
    cycles.max_bounces = cycles.diffuse_bounces = cycles.glossy_bounces = bounces
    cycles.use_adaptive_sampling = cycles.use_denoising = False
    # Inlay's filter. A wider one would blur the picture, and with it the noise.
    cycles.pixel_filter_type = "BOX"


def build(name, folder):
    folder = pathlib.Path(folder)
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    if name == "mountain":
        add_mountain(scene)
    elif name == "million":
        add_knot(folder / "knot.ply")
    elif name == "glass":
        add_ball(glass_material())
    else:
        add_ball(ball_material(int(name) if name.isdigit() else 0, str(folder / "art.png")))
    add_floor()
    add_sky_and_camera(scene, scenes.SKY)
    if name == "sky":
        use_sky(scene, folder / "sky.hdr")
    else:
        add_light(scenes.SUN)
    configure(scene, scenes.SIZE, scenes.SAMPLES, scenes.BOUNCES)
    # Each frame then has another seed.
    scene.cycles.use_animated_seed = True
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / f"{name}.blend"))


def add_part(mesh, place, kind, color):
    if mesh == "sphere":
        bpy.ops.mesh.primitive_uv_sphere_add(segments=256, ring_count=128)
        bpy.ops.object.shade_smooth()
    else:
        getattr(bpy.ops.mesh, f"primitive_{mesh}_add")()
    part = bpy.context.object
    part.location = place["position"]
    part.rotation_euler = [math.radians(angle) for angle in place["rotation"]]
    part.scale = [place["scale"]] * 3
    tree = Tree()
    part.data.materials.append(tree.finish(tree.add(kind, {"Color": color + [1]})[0]))


def room(lighting, samples, path):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    for mesh, color, place in scenes.ROOM:
        add_part(mesh, place, "BsdfDiffuse", color)
    if lighting == "emitter":
        add_part("plane", scenes.ROOM_PANEL, "Emission", scenes.ROOM_EMISSION)
    for light in scenes.ROOM_LIGHTINGS[lighting]:
        add_light(light)
    add_sky_and_camera(scene, scenes.room_sky(lighting))
    configure(scene, scenes.ROOM_SIZE, int(samples), scenes.ROOM_BOUNCES)
    # By default, Cycles cuts bright bounces short.
    scene.cycles.sample_clamp_indirect = 0
    scene.render.filepath = path
    bpy.ops.render.render(write_still=True)


def bake(path, size, samples, folder):
    bpy.ops.wm.open_mainfile(filepath=path)
    bpy.context.scene.cycles.samples = int(samples)
    ball = bpy.data.objects["Sphere"]
    bpy.ops.object.select_all(action="DESELECT")
    ball.select_set(True)
    bpy.context.view_layer.objects.active = ball
    nodes = ball.active_material.node_tree.nodes
    nodes.active = target = nodes.new("ShaderNodeTexImage")
    for kind in "DIFFUSE", "ROUGHNESS", "NORMAL":
        target.image = bpy.data.images.new(kind, int(size), int(size), is_data=kind != "DIFFUSE")
        bpy.ops.object.bake(type=kind, pass_filter={"COLOR"})
        target.image.filepath_raw = f"{folder}/{kind}.png"
        target.image.save()


def read_colors(path):
    return [x for i, x in enumerate(bpy.data.images.load(path).pixels[:]) if i % 4 < 3]


def compare(ours, theirs):
    a, b = read_colors(ours), read_colors(theirs)
    print("result", sum(a) / sum(b), sum(abs(x - y) for x, y in zip(a, b)) / sum(b))


def noise(first, second):
    a, b = read_colors(first), read_colors(second)
    variance = sum((x - y) ** 2 for x, y in zip(a, b)) / (2 * len(a))
    print("result", math.sqrt(variance), sum(a) / len(a))


command, *arguments = sys.argv[sys.argv.index("--") + 1 :]
{"build": build, "bake": bake, "noise": noise, "room": room, "compare": compare}[command](*arguments)
