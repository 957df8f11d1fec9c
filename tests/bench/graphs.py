"""Random graphs of any size, each made at once for Inlay and, node for node, for MaterialX."""

import random
from xml.etree import ElementTree

from scenes import link, node


class Twins:
    """An input is a number, a list of them, or a node's name."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.nodes = {}
        self.root = ElementTree.Element("materialx", version="1.39")
        self.types = {}

    def number(self, low=0, high=1):
        return round(self.random.uniform(low, high), 3)

    def color(self):
        return [self.number() for _ in range(3)]

    def ours(self, name, kind, **inputs):
        linked = {key: link(value) if isinstance(value, str) else value for key, value in inputs.items()}
        self.nodes[name] = node(kind, **linked)

    def theirs(self, name, kind, result, **inputs):
        self.types[name] = result
        element = ElementTree.SubElement(self.root, kind, name=name, type=result)
        for key, value in inputs.items():
            if isinstance(value, str):
                attributes = {"type": self.types[value], "nodename": value}
            elif isinstance(value, list):
                attributes = {"type": {2: "vector2", 3: "color3"}[len(value)], "value": str(value)[1:-1]}
            else:
                attributes = {"type": "integer" if isinstance(value, int) else "float", "value": str(value)}
            ElementTree.SubElement(element, "input", name=key.rstrip("_"), **attributes)

    def noise(self, name):
        octaves, amplitude = self.random.randint(1, 4), self.number(0.3, 0.8)
        self.ours(name, "noise", octaves=octaves, amplitude=amplitude, frequency=self.number(2, 30))
        self.theirs(name, "fractal3d", "float", octaves=octaves, amplitude=amplitude)

    def smoothstep(self, name, source):
        edges = {"low": self.number(0, 0.4), "high": self.number(0.6, 1)}
        self.ours(name, "smoothstep", x=source, **edges)
        self.theirs(name, "smoothstep", "float", in_=source, **edges)

    def surface(self, name, roughness):
        color = self.color()
        self.ours(name, "pbr", color=color, roughness=roughness)
        self.theirs(name, "standard_surface", "surfaceshader", base_color=color, specular_roughness=roughness)

    def material(self, name, surface):
        self.ours(name, "material", reflectance=surface)
        self.theirs(name, "surfacematerial", "material", surfaceshader=surface)

    def formula(self, count):
        """Adds a tree of so many nodes, with noises for leaves. Returns its root, or a number."""
        if count == 0:
            return self.number()
        kind = "noise" if count == 1 else self.random.choice(["add", "multiply", "mix", "smoothstep"])
        first = count - 1 if kind == "smoothstep" else self.random.randrange(count)
        a, b = self.formula(first), self.formula(count - 1 - first)
        name = f"{kind}{len(self.nodes)}"
        if kind == "noise":
            self.noise(name)
        elif kind == "smoothstep":
            self.smoothstep(name, a)
        elif kind == "mix":
            share = self.number()
            self.ours(name, kind, a=a, b=b, t=share)
            self.theirs(name, kind, "float", bg=a, fg=b, mix=share)
        else:
            self.ours(name, kind, a=a, b=b)
            self.theirs(name, kind, "float", in1=a, in2=b)
        return name

    def decal(self, suffix, base, size):
        """Adds six nodes: a worn disc of another surface. Returns the last."""
        spot, disc, wear, mask, label, decal = (f"{x}{suffix}" for x in "spot disc wear mask label decal".split())
        place = [self.number(-0.6, 0.6), self.number(-0.6, 0.6)]
        self.ours(spot, "planar_space", origin=[*place, 1], size=[size, size], depth=1)
        self.theirs(spot, "place2d", "vector2", offset=place, scale=[size, size])
        self.ours(disc, "circle")
        self.theirs(disc, "circle", "float", texcoord=spot)
        self.noise(wear)
        self.ours(mask, "multiply", a=disc, b=wear)
        self.theirs(mask, "multiply", "float", in1=disc, in2=wear)
        self.surface(label, self.number())
        self.ours(decal, "decal", selector=mask, decal_texture_space=spot, decal_reflectance=label, base_reflectance=base)
        self.theirs(decal, "mix", "surfaceshader", mix=mask, fg=label, bg=base)
        return decal

    def document(self):
        return {"inlay": 1, "nodes": self.nodes}

    def materialx(self):
        ElementTree.indent(self.root)
        return ElementTree.tostring(self.root, encoding="unicode", xml_declaration=True)


def maths(n_nodes, seed=0):
    """One surface, whose roughness is a formula."""
    twins = Twins(seed)
    twins.surface("paint", twins.formula(n_nodes - 2))
    twins.material("ball", "paint")
    return twins


def decals(n_nodes, seed=0):
    """One stack of decals, which together cover about the same at any number."""
    twins = Twins(seed)
    top, count = "paint", (n_nodes - 2) // 6
    twins.surface(top, 0.3)
    for i in range(count):
        top = twins.decal(i, top, round(1.2 / count**0.5, 4))
    twins.material("ball", top)
    return twins


def library(n_materials):
    """Materials with a decal each, on a row of cubes."""
    twins = Twins(0)
    for i in range(n_materials):
        twins.surface(f"paint{i}", twins.number())
        twins.material(f"cube{i}", twins.decal(i, f"paint{i}", 0.8))
    objects = [{"mesh": "cube", "material": f"cube{i}", "position": [3 * i, 0, 0]} for i in range(n_materials)]
    return {**twins.document(), "scene": {"objects": objects}}
