/* The maths, channel, adjustment and compositing nodes. */
#include "core/format/materialx/formula.h"

#define TWO(second) "in1=0 in2=" #second
#define RADIAN "57.29577951308232"
#define LAYERS "fg=0 bg=0 mix=1"
#define LUMA "lumacoeffs=[0.2722287,0.6740818,0.0536895]"
#define SPACES "in=0 fromspace=none tospace=none"
#define IDENTITY "record(r0:[1,0,0],r1:[0,1,0],r2:[0,0,1])"

/* clang-format off */
const MxEntry mx_library_globals[] = {
  { "UV", "", "coordinates ().uv" },
  { "P", "", "coordinates ().position" },
  { "N", "", "coordinates ().normal" },
  { "T", "", "directions ().tangent" },
  { "B", "", "directions ().bitangent" },
  /* MaterialX's runs from the viewer. */
  { "V", "", "-directions ().view" },
  { 0 },
};

const MxEntry mx_library_maths[] = {
  { "constant", "value=0", "width ? value (value) : value" },
  { "constant:integer", "value=0", "value" },
  { "constant:boolean", "value=0", "value" },
  { "dot", "in=none note=none", "in" },

  { "add", TWO (0), "in1 + in2" },
  { "subtract", TWO (0), "in1 - in2" },
  { "multiply", TWO (1), "in1 * in2" },
  { "divide", TWO (1), "in1 / in2" },
  { "modulo", TWO (1), "modulo (in1, in2)" },
  { "power", TWO (1), "power (in1, in2)" },
  { "safepower", TWO (1), "same (in2, 1) ? in1 : sign (in1) * power (absolute (in1), in2)" },
  { "min", TWO (0), "minimum (in1, in2)" },
  { "max", TWO (0), "maximum (in1, in2)" },
  { "fract", "in=0", "fraction (in)" },
  { "invert", "in=0 amount=1", "amount - in" },
  { "absval", "in=0", "absolute (in)" },
  { "floor", "in=0", "round (in, mode: 'down')" },
  { "ceil", "in=0", "round (in, mode: 'up')" },
  { "round", "in=0", "round (in)" },
  { "sign", "in=0", "sign (in)" },
  { "sqrt", "in=0", "square_root (in)" },
  { "ln", "in=1", "logarithm (in)" },
  { "exp", "in=0", "exponential (in)" },
  { "sin", "in=0", "sine (in * " RADIAN ")" },
  { "cos", "in=0", "cosine (in * " RADIAN ")" },
  { "tan", "in=0", "x = in * " RADIAN "; sine (x) / cosine (x)" },
  { "asin", "in=0", "$atan2 (in, square_root (1 - in * in))" },
  { "acos", "in=0", "$atan2 (square_root (1 - in * in), in)" },
  /* Before 1.39, they were in1 and in2. */
  { "atan2", "iny=none inx=none in1=0 in2=1",
    "arc_tangent ($_or (iny, in1), $_or (inx, in2)) / " RADIAN },
  { "_or", "first=none second=none", "first == none ? second : first" },
  { "clamp", "in=0 low=0 high=1", "clamp (in, low, high)" },
  { "trianglewave", "in=0", "0.5 - absolute (fraction (absolute (in)) - 0.5)" },

  { "dotproduct", TWO (0),
    "width_of (in1) == 4 ? dot (in1, in2) + in1.w * in2.w : dot (in1, in2)" },
  { "magnitude", "in=0", "width_of (in) == 4 ? square_root ($dotproduct (in, in)) : length (in)" },
  { "distance", TWO (0), "$magnitude (in1 - in2)" },
  { "normalize", "in=0",
    "same (in, N) + same (in, T) + same (in, B) ? in : "
    "width == 4 ? in / $magnitude (in) : annotate (normalize (in), tilt: note (in, 'tilt'))" },
  { "crossproduct", TWO (0), "cross (in1, in2)" },
  { "rotate2d", "in=0 amount=0",
    "same (amount, 0) ? in : convert (rotate (convert (in, 2), angle: -amount), 2)" },
  { "rotate3d", "in=0 amount=0 axis=[0,1,0]", "same (amount, 0) ? in : rotate (in, axis, -amount)" },
  { "place2d", "texcoord=UV pivot=0 scale=1 rotate=0 offset=0 operationorder=0",
    "p = texcoord - pivot; "
    "same (scale, 1) * same (rotate, 0) ? texcoord - offset : "
    "operationorder ? $rotate2d (p - offset, rotate) / scale + pivot : "
    "$rotate2d (p / scale, rotate) + (pivot - offset)" },
  { "reflect", "in=[1,0,0] normal=N", "in - normal * (2 * dot (in, normal))" },
  { "refract", "in=[1,0,0] normal=N ior=1",
    "c = dot (in, normal); k = 1 - ior * ior * (1 - c * c); "
    "0 > k ? 0 : in * ior - normal * (ior * c + square_root (k))" },
  /* Nodes see only the object's space. Directions count as read: the renderer itself takes the
   * view out of the world, and a surface's normal and tangent into it. */
  { "transformpoint", SPACES, "in" },
  { "transformvector", SPACES, "spaces = record (from: fromspace, to: tospace); in" },
  { "transformnormal", SPACES, "spaces = record (from: fromspace, to: tospace); in" },

  /* A matrix is its rows, and multiplies a row vector. */
  { "creatematrix", "in1=[1,0,0] in2=[0,1,0] in3=[0,0,1]", "record (r0: in1, r1: in2, r2: in3)" },
  { "creatematrix:matrix44", "in1=[1,0,0] in2=[0,1,0] in3=[0,0,1] in4=[0,0,0,1]",
    "record (r0: $_row (in1, 0), r1: $_row (in2, 0), r2: $_row (in3, 0), r3: $_row (in4, 1))" },
  { "_row", "in=0 last=0", "width_of (in) == 4 ? in : rgba (in, last)" },
  { "transformmatrix", "in=0 mat=" IDENTITY,
    "in.x * mat.r0 + in.y * mat.r1 + (width_of (in) == 2 ? 1 : in.z) * mat.r2 + in.w * mat.r3" },
  { "multiply:matrix33", "in1=" IDENTITY " in2=" IDENTITY,
    "record (r0: $transformmatrix (in1.r0, in2), r1: $transformmatrix (in1.r1, in2), "
    "r2: $transformmatrix (in1.r2, in2))" },
  { "multiply:matrix44", "in1=" IDENTITY " in2=" IDENTITY,
    "record (r0: $transformmatrix (in1.r0, in2), r1: $transformmatrix (in1.r1, in2), "
    "r2: $transformmatrix (in1.r2, in2), r3: $transformmatrix (in1.r3, in2))" },
  { "transpose", "in=" IDENTITY,
    "a = in.r0; b = in.r1; c = in.r2; d = in.r3; "
    "d == none ? record (r0: [a.x, b.x, c.x], r1: [a.y, b.y, c.y], r2: [a.z, b.z, c.z]) : "
    "record (r0: [a.x, b.x, c.x, d.x], r1: [a.y, b.y, c.y, d.y], r2: [a.z, b.z, c.z, d.z], "
    "r3: [a.w, b.w, c.w, d.w])" },
  { "determinant", "in=" IDENTITY, 
    "a = in.r0; b = in.r1; c = in.r2; d = in.r3; d == none ? dot (a, cross (b, c)) : "
    "dot (cross (a, b), c * d.w - d * c.w) + dot (cross (c, d), a * b.w - b * a.w)" },
  { "invertmatrix:matrix33", "in=" IDENTITY,
    "d = $determinant (in); $transpose (record (r0: cross (in.r1, in.r2) / d, "
    "r1: cross (in.r2, in.r0) / d, r2: cross (in.r0, in.r1) / d))" },

  { "convert", "in=0", "in" },
  { "swizzle", "in=0 channels=none", "swizzle (in, channels)" },
  { "combine2", TWO (0),
    "width_of (in1) == 3 ? rgba (in1, in2) : width == 4 ? [in1.x, in1.y, in2.x, in2.y] : [in1, in2]" },
  { "combine3", TWO (0) " in3=0", "[in1, in2, in3]" },
  { "combine4", TWO (0) " in3=0 in4=0", "[in1, in2, in3, in4]" },
  { "extract", "in=0 index=0", "$switch (in.x, in.y, in.z, in.w, which: index)" },
  { "separate2", "in=0", "$separate4 (in)" },
  { "separate3", "in=0", "$separate4 (in)" },
  { "separate4", "in=0",
    "record (outx: in.x, outy: in.y, outz: in.z, outw: in.w, "
    "outr: in.x, outg: in.y, outb: in.z, outa: in.w)" },

  { "ifgreater", "value1=1 value2=0 in1=0 in2=0", "value1 > value2 ? in1 : in2" },
  { "ifgreatereq", "value1=1 value2=0 in1=0 in2=0", "value1 >= value2 ? in1 : in2" },
  { "ifequal", "value1=0 value2=0 in1=0 in2=0", "value1 == value2 ? in1 : in2" },
  { "ifgreater:boolean", "value1=1 value2=0", "value1 > value2 ? 1 : 0" },
  { "ifgreatereq:boolean", "value1=1 value2=0", "value1 >= value2 ? 1 : 0" },
  { "ifequal:boolean", "value1=0 value2=0", "value1 == value2 ? 1 : 0" },
  { "switch", "in1=0 in2=0 in3=0 in4=0 in5=0 in6=0 in7=0 in8=0 in9=0 in10=0 which=0",
    "1 > which ? in1 : 2 > which ? in2 : 3 > which ? in3 : 4 > which ? in4 : 5 > which ? in5 : "
    "6 > which ? in6 : 7 > which ? in7 : 8 > which ? in8 : 9 > which ? in9 : 10 > which ? in10 : 0" },
  { "and", TWO (0), "minimum (in1, in2)" },
  { "or", TWO (0), "maximum (in1, in2)" },
  { "xor", TWO (0), "in1 == in2 ? 0 : 1" },
  { "not", "in=0", "1 - in" },

  { "remap", "in=0 inlow=0 inhigh=1 outlow=0 outhigh=1",
    "same (inlow, outlow) * same (inhigh, outhigh) ? in : "
    "remap (in, inlow, inhigh, outlow, outhigh, clamp: 0)" },
  { "range", "in=0 inlow=0 inhigh=1 gamma=1 outlow=0 outhigh=1 doclamp=0",
    "x = same (gamma, 1) ? $remap (in, inlow, inhigh, outlow, outhigh) : "
    "$remap ($safepower ($remap (in, inlow, inhigh), 1 / gamma), 0, 1, outlow, outhigh); "
    "doclamp ? clamp (x, outlow, outhigh) : x" },
  { "smoothstep", "in=0 low=0 high=1",
    "t = remap (in, low, high); width == 1 ? smoothstep (in, low, high) : t * t * (3 - 2 * t)" },
  { "contrast", "in=0 amount=1 pivot=0.5", "same (amount, 1) ? in : (in - pivot) * amount + pivot" },
  { "_keep_alpha", "rgb=0 in=0", "width_of (in) == 4 ? rgba (rgb, in.w) : rgb" },
  { "luminance", "in=0 " LUMA, "$_keep_alpha (dot (in, lumacoeffs), in)" },
  { "saturate", "in=0 amount=1 " LUMA, "mix ($luminance (in, lumacoeffs), in, amount)" },
  { "rgbtohsv", "in=0", "$_keep_alpha (to_hsv (in), in)" },
  { "hsvtorgb", "in=0", "$_keep_alpha (from_hsv (in), in)" },
  { "hsvadjust", "in=0 amount=[0,1,1]",
    "same (amount, [0, 1, 1]) ? in : "
    "$_keep_alpha (from_hsv (to_hsv (in) * [1, amount.y, amount.z] + [amount.x, 0, 0]), in)" },
  { "colorcorrect",
    "in=1 hue=0 saturation=1 gamma=1 lift=0 gain=1 contrast=1 contrastpivot=0.5 exposure=0",
    "c = $safepower ($saturate ($hsvadjust (in.rgb, [hue, 1, 1]), saturation), 1 / gamma); "
    "c = $contrast ((c * (1 - lift) + lift) * gain, contrast, contrastpivot); "
    "$_keep_alpha (c * power (2, exposure), in)" },
  { "blur", "in=0 size=0 filtertype='box'", "in" },

  { "mix", "fg=0 bg=0 mix=0", "width_of (mix) > 1 ? bg + (fg - bg) * mix : mix (bg, fg, mix)" },
  { "premult", "in=[0,0,0,1]", "rgba (in.rgb * in.w, in.w)" },
  { "unpremult", "in=[0,0,0,1]", "rgba (in.rgb / in.w, in.w)" },
  { "plus", LAYERS, "bg + fg * mix" },
  { "minus", LAYERS, "bg - fg * mix" },
  { "difference", LAYERS, "mix (bg, absolute (bg - fg), mix)" },
  { "burn", LAYERS, "mix (bg, 1 - (1 - bg) / fg, mix) * compare (fg, 0, operation: 'not_equal')" },
  { "dodge", LAYERS, "mix (bg, bg / (1 - fg), mix) * compare (fg, 1, operation: 'not_equal')" },
  { "screen", LAYERS, "mix (bg, 1 - (1 - fg) * (1 - bg), mix)" },
  { "overlay", LAYERS,
    "dark = 2 * fg * bg; light = 1 - 2 * (1 - fg) * (1 - bg); "
    "mix (bg, $mix (dark, light, compare (bg, 0.5, operation: 'less')), mix)" },
  { "disjointover", LAYERS,
    "sum = fg.w + bg.w; share = sum > 1 ? (1 - fg.w) / bg.w : 1; "
    "mix (bg, rgba (fg.rgb + bg.rgb * share, minimum (sum, 1)), mix)" },
  { "in", LAYERS, "mix (bg, fg * bg.w, mix)" },
  { "mask", LAYERS, "mix (bg, bg * fg.w, mix)" },
  { "matte", LAYERS, "$over ($premult (fg), bg, mix)" },
  { "out", LAYERS, "mix (bg, fg * (1 - bg.w), mix)" },
  { "over", LAYERS, "mix (bg, fg + bg * (1 - fg.w), mix)" },
  { "inside", "in=0 mask=1", "in * mask" },
  { "outside", "in=0 mask=0", "in * (1 - mask)" },

  { "_srgb", "c=0", "c > 0.04045 ? power ((c + 0.055) / 1.055, 2.4) : c / 12.92" },
  { "_from_srgb", "c=0", "[$_srgb (c.x), $_srgb (c.y), $_srgb (c.z)]" },
  /* `space` has the exponent of its curve, or 0 for sRGB's, and then its primaries. */
  { "_to_working", "in=0 space=none is_linear=0",
    "c = in.rgb; "
    "c = is_linear + same (space.gamma, 1) ? c : "
    "space.gamma ? power (maximum (c, 0), space.gamma) : $_from_srgb (c); "
    "space == none ? in : "
    "$_keep_alpha (space.primaries == none ? c : $transformmatrix (c, space.primaries), in)" },
  { 0 },
};
/* clang-format on */
