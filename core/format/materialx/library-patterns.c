/* The geometric, texture and procedural nodes. */
#include "core/format/materialx/formula.h"

#define FILTER "filtertype='linear'"
#define FRAMES "framerange=none frameoffset=0 frameendaction='constant'"
#define ADDRESS "uaddressmode='periodic' vaddressmode='periodic' " FILTER
#define OCTAVES "amplitude=1 octaves=3 lacunarity=2 diminish=0.5"
#define UNIFIED                                                                                    \
  "freq=1 offset=0 jitter=1 outmin=0 outmax=1 clampoutput=1 octaves=3 lacunarity=2 diminish=0.5 "  \
  "type=0 style=0"
#define FIGURE "texcoord=UV center=0 radius=0.5"
#define TILES "texcoord=UV uvtiling=1 uvoffset=0"
#define HEXES                                                                                      \
  "file=none default=none texcoord=UV tiling=1 rotation=1 rotationrange=[0,360] scale=1 "          \
  "scalerange=[0.5,2] offset=1 offsetrange=[0,1] falloff=0.5"
#define HEX_ARGUMENTS                                                                              \
  "texcoord, tiling, rotation, rotationrange, scale, scalerange, offset, offsetrange, falloff"
#define GLTF_PLACE "texcoord=UV pivot=[0,1] scale=1 rotate=0 offset=0 operationorder=0 " ADDRESS
#define GLTF_ARGUMENTS                                                                             \
  "texcoord, pivot, scale, rotate, offset, operationorder, uaddressmode, vaddressmode"
#define STOP(n) " interval" #n "=1 color" #n "=[1,1,1,1]"
#define BLEND(n, m)                                                                                \
  "c = $ramp_gradient (x, interval" #n ", interval" #m ", color" #n ", color" #m                   \
  ", interpolation, c, " #n ", num_intervals); "

/* clang-format off */
const MxEntry mx_library_patterns[] = {
  { "position", "space='object'", "P" },
  { "normal", "space='object'", "N" },
  { "tangent", "space='object' index=0", "T" },
  { "bitangent", "space='object' index=0", "B" },
  { "viewdirection", "space='world'", "V" },
  { "texcoord", "index=0", "UV" },
  { "geompropvalue:vector2", "geomprop='st' default=0", "UV" },
  { "geompropvalue", "geomprop=none default=none", "default" },
  { "geompropvalueuniform", "geomprop=none default=none", "default" },
  { "UsdPrimvarReader:vector2", "varname='st' fallback=0", "UV" },
  { "UsdPrimvarReader", "varname=none fallback=none", "fallback" },
  { "facingratio", "viewdirection=V normal=N faceforward=1 invert=0",
    "c = dot (viewdirection, normal); c = faceforward ? absolute (c) : -c; invert ? 1 - c : c" },

  /* A normal carries the displacement that gives it, for a surface to use in its place. */
  { "normalmap", "in=[0.5,0.5,1] scale=1 normal=N tangent=T bitangent=none space='tangent'",
    "m = in * 2 - 1; across = bitangent == none ? (same (tangent, T) ? B : cross (normal, tangent)) "
    ": bitangent; "
    "n = normalize (tangent * (m.x * scale.x) + across * (m.y * scale.y) + normal * m.z); "
    "space == 'object' ? normalize (m) : "
    "same (normal, N) * same (tangent, T) * same (across, B) * same (scale.x, scale.y) "
    "? annotate (n, tilt: normal_map (in, scale.x)) : n" },
  { "heighttonormal", "in=0 scale=1 texcoord=UV", "height_to_normal (in, scale / 16, texcoord)" },
  { "bump", "height=0 scale=1 normal=N tangent=T bitangent=B",
    "$normalmap ($heighttonormal (height), scale, normal, tangent, bitangent)" },

  { "_fold", "x=0 mode=none",
    "mode == 'periodic' ? fraction (x) : mode == 'mirror' ? 1 - absolute (modulo (x, 2) - 1) : x" },
  { "_clip", "in=0 default=0 x=0 mode=none",
    "same (mode, 'constant') + same (mode, 'black') ? (absolute (x - 0.5) > 0.5 ? default : in) : in" },
  /* Only colours are decoded. */
  { "image", "file=none default=none texcoord=UV " ADDRESS " layer=none " FRAMES,
    "space = is_color ? note (file, 'space') : none; alike = same (uaddressmode, vaddressmode); "
    "is_srgb = same (space.gamma, 0); "
    "stand_in = $_or (default, is_color ? 1 : width == 3 ? [0.5, 0.5, 1] : 0.5); "
    "map = image (file, "
    "alike ? texcoord : [$_fold (texcoord.x, uaddressmode), $_fold (texcoord.y, vaddressmode)], "
    "alike * same (uaddressmode, 'periodic') ? 'repeat' : "
    "alike * same (uaddressmode, 'mirror') ? 'mirror' : 'clamp', "
    "is_color * same (space, none) ? 'auto' : is_srgb ? 'srgb' : 'linear', "
    "ignore_alpha: width == 4 ? 0 : is_color, fallback: stand_in.rgb); "
    "c = $_to_working (map, space, is_srgb) * $_or (note (file, 'unit'), 1); "
    "c = convert (width == 4 ? rgba (c, map.alpha) : c, width); "
    "c = $_clip ($_clip (c, default, texcoord.x, uaddressmode), default, texcoord.y, vaddressmode); "
    "file == none ? $_or (default, 0) : c" },
  { "tiledimage",
    "file=none default=none " TILES " realworldimagesize=1 realworldtilesize=1 " FILTER " " FRAMES,
    "$image (file, default, "
    "(texcoord * uvtiling - uvoffset) * (realworldtilesize / realworldimagesize))" },
  { "latlongimage", "file=none default=none viewdir=[0,0,1] rotation=0",
    "$image (file, default, [0.5 + (rotation - arc_tangent (viewdir.x, viewdir.z)) / 360, "
    "0.5 + $asin (viewdir.y) * 0.31830989], 'periodic', 'mirror')" },
  { "triplanarprojection",
    "filex=none filey=none filez=none default=none position=P normal=N upaxis=2 blend=1 " FILTER
    " layerx=none layery=none layerz=none " FRAMES,
    "x = position.x; y = position.y; z = position.z; n = absolute (normal); "
    "n = power (n / dot (n, [1, 1, 1]), 1 / minimum (maximum (blend, 0.03), 1)); "
    "n = n / dot (n, [1, 1, 1]); "
    "$image (filex, default, upaxis == 2 ? [y, z] : [z, y]) * n.x + "
    "$image (filey, default, upaxis ? [x, z] : [z, x]) * n.y + "
    "$image (filez, default, upaxis ? [x, y] : [-y, x]) * n.z" },
  { "_span", "ends=0 share=1", "[ends.x, mix (ends.x, ends.y, share)]" },
  { "hextiledimage", HEXES " falloffcontrast=0.5 lumacoeffs=[0.2722287,0.6740818,0.0536895]",
    "hex_tile ($image (file, default), texcoord * tiling, $_span (rotationrange, rotation), "
    "mix (1, scalerange, scale), $_span (offsetrange, offset), falloff, falloffcontrast)" },
  { "hextilednormalmap", HEXES " strength=1 flip_g=0 normal=N tangent=T bitangent=B",
    "m = $hextiledimage (file, default, " HEX_ARGUMENTS ", 0); "
    "$normalmap (flip_g ? m * [1, -1, 1] + [0, 1, 0] : m, strength, normal, tangent, bitangent)" },

  /* As a color3 it is an emissive map, for which white must not stand in. */
  { "gltf_image", "file=none default=none " GLTF_PLACE " factor=1",
    "$image (file, $_or (default, is_color * same (width, 3) ? 0 : none), "
    "$place2d (texcoord, pivot, 1 / scale, -rotate, offset * [-1, 1], "
    "operationorder), uaddressmode, vaddressmode) * factor" },
  { "gltf_colorimage", "file=none default=none " GLTF_PLACE " color=1 geomcolor=1",
    "c = $gltf_image (file, default, " GLTF_ARGUMENTS ", factor: color * geomcolor); "
    "record (outcolor: c.rgb, outa: c.w)" },
  { "gltf_normalmap", "file=none default=[0.5,0.5,1] " GLTF_PLACE,
    "$normalmap ($gltf_image (file, default, " GLTF_ARGUMENTS "))" },
  { "gltf_iridescence_thickness", "file=none default=0 " GLTF_PLACE " thicknessMin=100 thicknessMax=400",
    "mix (thicknessMin, thicknessMax, $gltf_image (file, default, " GLTF_ARGUMENTS ").y)" },
  { "gltf_anisotropy_image",
    "file=none default=[1,0.5,1] " GLTF_PLACE " anisotropy_strength=1 anisotropy_rotation=0",
    "m = $gltf_image (file, default, " GLTF_ARGUMENTS "); "
    "record (anisotropy_strength_out: anisotropy_strength * m.z, "
    "anisotropy_rotation_out: anisotropy_rotation + $atan2 (m.y - 0.5, m.x - 0.5))" },
  { "_usd_wrap", "mode=none",
    "same (mode, 'repeat') + same (mode, 'useMetadata') ? 'periodic' : mode" },
  { "UsdUVTexture",
    "file=none st=UV wrapS='periodic' wrapT='periodic' fallback=none scale=1 bias=0",
    "c = $image (file, fallback, st, $_usd_wrap (wrapS), $_usd_wrap (wrapT)) * scale + bias; "
    "record (r: c.x, g: c.y, b: c.z, a: c.w, rgb: c.rgb, rgba: c)" },
  { "UsdTransform2d", "in=UV rotation=0 scale=1 translation=0",
    "$rotate2d (in * scale, -rotation) + translation" },

  { "ramplr", "valuel=0 valuer=0 texcoord=UV", "mix (valuel, valuer, clamp (texcoord.x))" },
  { "ramptb", "valuet=0 valueb=0 texcoord=UV", "mix (valuet, valueb, clamp (texcoord.y))" },
  { "ramp4", "valuetl=0 valuetr=0 valuebl=0 valuebr=0 texcoord=UV",
    "$ramptb ($ramplr (valuetl, valuetr, texcoord), $ramplr (valuebl, valuebr, texcoord), texcoord)" },
  { "splitlr", "valuel=0 valuer=0 center=0.5 texcoord=UV", "texcoord.x > center ? valuer : valuel" },
  { "splittb", "valuet=0 valueb=0 center=0.5 texcoord=UV", "texcoord.y > center ? valueb : valuet" },
  { "ramp_gradient",
    "x=0 interval1=0 interval2=1 color1=[0,0,0,1] color2=[1,1,1,1] interpolation=1 "
    "prev_color=[0,0,0,1] interval_num=1 num_intervals=2",
    "t = $switch (remap (x, interval1, interval2), smoothstep (x, interval1, interval2), "
    "interval2 > x ? 0 : 1, which: interpolation); "
    "interval_num >= num_intervals ? prev_color : "
    "x > interval1 ? mix (color1, color2, t) : prev_color" },
  { "ramp",
    "texcoord=UV type=0 interpolation=1 num_intervals=2 interval1=0 color1=[0,0,0,1]" STOP (2)
    STOP (3) STOP (4) STOP (5) STOP (6) STOP (7) STOP (8) STOP (9) STOP (10),
    "p = texcoord - 0.5; q = absolute (p); "
    "x = $switch (texcoord.x, arc_tangent (p.x, p.y) / 360 + 0.5, length (p) * 1.414, "
    "2 * maximum (q.x, q.y), which: type); c = color1; "
    BLEND (1, 2) BLEND (2, 3) BLEND (3, 4) BLEND (4, 5) BLEND (5, 6) BLEND (6, 7) BLEND (7, 8)
    BLEND (8, 9) BLEND (9, 10) "c" },

  /* A fourth number, or a fractal's second, is the plain noise further along. */
  { "_noise", "position=P lattice='solid' octaves=1 lacunarity=2 gain=0.5 shift=0 is_fractal=0",
    "at = same (octaves, 1) * same (lattice, 'solid') ? unseed (position) : record (position: position); "
    "n = perlin_noise (at.position, lattice, octaves, lacunarity, gain, at.seed); "
    "other = perlin_noise (position + shift, lattice, octaves, lacunarity, gain); "
    "width == 1 ? n : width == 4 ? rgba (n.vector, other) : "
    "is_fractal * same (width, 2) ? [n, other] : n.vector" },
  { "noise2d", "texcoord=UV amplitude=1 pivot=0",
    "$_noise (texcoord, 'flat', shift: [19, 73]) * amplitude + pivot" },
  { "noise3d", "position=P amplitude=1 pivot=0",
    "$_noise (position, shift: [19, 73, 29]) * amplitude + pivot" },
  { "fractal2d", "texcoord=UV " OCTAVES,
    "$_noise (texcoord, 'flat', octaves, lacunarity, diminish, [19, 193], 1) * amplitude" },
  { "fractal3d", "position=P " OCTAVES,
    "$_noise (position, 'solid', octaves, lacunarity, diminish, [19, 193, 17], 1) * amplitude" },
  { "_cells", "position=P", "at = unseed (position); cell_noise (at.position, 1, at.seed)" },
  /* The hash of two numbers starts 4 below that of three. */
  { "cellnoise2d", "texcoord=UV", "$_cells ([texcoord.x - 4, texcoord.y - 4, -3.5])" },
  { "cellnoise3d", "position=P", "$_cells (position)" },
  { "worleynoise2d", "texcoord=UV jitter=1 style=0",
    "sites = nearest_sites (texcoord, 'flat', jitter); cell = sites.cell + 0.5; "
    "style == 0 ? sites : width == 1 ? $cellnoise2d (cell) : "
    "[$_cells (cell), $_cells (cell + [0, 0, 1]), $_cells (cell + [0, 0, 2])]" },
  { "worleynoise3d", "position=P jitter=1 style=0",
    "at = unseed (position); cells = worley_noise (at.position, 'solid', 1, jitter, seed: at.seed); "
    "sites = nearest_sites (position, 'solid', jitter); "
    "home = $_cells (same (jitter, 0) ? position : sites.cell + 0.5); "
    "style == 0 ? (width == 1 ? cells : width == 2 ? [cells, cells.second] : sites) : "
    "width == 1 ? cells.random : home.color" },
  { "unifiednoise2d", "texcoord=UV " UNIFIED,
    "p = texcoord * freq + offset; turn = (jitter - 1) * 90000; q = $rotate2d (p, turn); "
    "$range ($switch ($noise2d (q, 0.5, 0.5), $cellnoise2d (q), $worleynoise2d (p, jitter, style), "
    "$fractal3d ([p.x, p.y, turn], 1, octaves, lacunarity, diminish), which: type), "
    "outlow: outmin, outhigh: outmax, doclamp: clampoutput)" },
  { "unifiednoise3d", "position=P " UNIFIED,
    "p = position * freq + offset; q = $rotate3d (p, (jitter - 1) * 90000, [0.1, 1, 0]); "
    "$range ($switch ($noise3d (q, 0.5, 0.5), $cellnoise3d (q), $worleynoise3d (p, jitter, style), "
    "$fractal3d (q, 1, octaves, lacunarity, diminish), which: type), "
    "outlow: outmin, outhigh: outmax, doclamp: clampoutput)" },
  { "randomfloat", "in=0 min=0 max=1 seed=0",
    "mix (min, max, $cellnoise2d ([$floor (note (in, 'whole') == none ? in * 4096 : in) + 0.5, "
    "seed + 0.5]))" },
  { "randomcolor",
    "in=0 huelow=0 huehigh=1 saturationlow=0.825 saturationhigh=1 brightnesslow=1 "
    "brightnesshigh=1 seed=0",
    "x = annotate (in); from_hsv ([$randomfloat (x, huelow, huehigh, seed + 414), "
    "$randomfloat (x, saturationlow, saturationhigh, seed + 1523), "
    "$randomfloat (x, brightnesslow, brightnesshigh, seed + 1814)])" },

  { "checkerboard", "color1=1 color2=0 uvtiling=8 uvoffset=0 texcoord=UV",
    "cell = $floor (texcoord * uvtiling - uvoffset); "
    "mix (color2, color1, modulo (cell.x + cell.y, 2))" },
  { "line", "texcoord=UV center=0 radius=0.1 point1=[0.25,0.25] point2=[0.75,0.75]",
    "p = texcoord - center - point1; d = convert (point2 - point1, 2); "
    "distance (p, d * clamp (dot (p, d) / dot (d, d))) > radius ? 0 : 1" },
  { "circle", FIGURE, "length (texcoord - center) > radius ? 0 : 1" },
  { "cloverleaf", FIGURE,
    "p = absolute (texcoord - center) * 2; "
    "maximum ($circle (p, [radius, 0], radius), $circle (p, [0, radius], radius))" },
  { "hexagon", FIGURE,
    "p = absolute (texcoord - center); maximum (p.x, p.x * 0.5 + p.y * 0.866025) > radius ? 0 : 1" },
  /* Runs from -1 to 1 in each tile. */
  { "_tile", TILES " staggered=0",
    "p = texcoord * uvtiling - uvoffset; "
    "fraction (staggered ? p + [modulo (p.y, 2) > 1 ? 0.5 : 0, 0] : p) * 2 - 1" },
  { "grid", TILES " thickness=0.05 staggered=0",
    "p = absolute ($_tile (texcoord, uvtiling, uvoffset, staggered)); "
    "maximum (p.x, p.y) > 1 - thickness ? 1 : 0" },
  { "crosshatch", TILES " thickness=0.05 staggered=0",
    "p = absolute ($_tile (texcoord, uvtiling, uvoffset, staggered)); "
    "absolute (p.x - p.y) * 0.70710678 > thickness ? 0 : 1" },
  /* The offsets to the nearest middles in two staggered rows, @rise apart. */
  { "_stagger", "p=0 rise=1",
    "period = [1, 2 * rise]; half = period / 2; "
    "record (even: modulo (p + half, period) - half, odd: modulo (p, period) - half)" },
#define TILED(name, figure, rise)                                                                  \
  { name, TILES " size=0.5 staggered=0",                                                           \
    "s = $_stagger (texcoord * uvtiling - uvoffset, " #rise "); "                                  \
    "staggered ? maximum ($" figure " (s.even, 0, size / 2), $" figure " (s.odd, 0, size / 2)) : " \
    "$" figure " ($_tile (texcoord, uvtiling, uvoffset), 0, size)" }
  TILED ("tiledcircles", "circle", 0.866025),
  TILED ("tiledcloverleafs", "cloverleaf", 0.5),
  TILED ("tiledhexagons", "hexagon", 0.866025),
  { 0 },
};
/* clang-format on */
