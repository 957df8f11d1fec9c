/* Surfaces, BSDFs and materials.
 *
 * A surface is a record of `reflectance`, `opacity`, `filter` and `tilt`, a displacement. All but
 * the first end up in the material's own slots, so a mix is a decal that blends colour alone.
 * A BSDF is a `weight` times a `tree` of decals whose leaves are all `pbr`, and a `tilt`. An EDF is
 * a colour. */
#include "core/format/materialx/formula.h"

#define GLOSS                                                                                      \
  "roughness=0.05 thinfilm_thickness=0 thinfilm_ior=1.5 normal=N tangent=T distribution='ggx'"
#define GRAIN                                                                                      \
  "roughness: $_roughness (roughness), anisotropy: $_anisotropy (roughness), "                     \
  "anisotropy_rotation: $_turn (tangent) + (roughness.y > roughness.x ? 90 : 0)"
#define DIFFUSE "weight=1 color=0.18 roughness=0 normal=N energy_compensation=0"
#define MATTE "$_bsdf ($_leaf (color), weight, normal)"

/* clang-format off */
const MxEntry mx_library_shaders[] = {
  { "surfacematerial", "surfaceshader=none displacementshader=none backsurfaceshader=none",
    "s = surfaceshader; opacity = $_or (s.opacity, 1); "
    "material (reflectance: s.reflectance, displacement: $_sum (displacementshader, s.tilt), "
    "transparency: same ($_or (s.filter, 0), 0) ? opacity : transparency (opacity, s.filter))" },
  { "_sum", "a=none b=none amount=1",
    "same (b, none) + same (amount, 0) ? a : same (a, none) * same (amount, 1) ? b : "
    "add_displacement (a, b, amount)" },
  { "displacement", "displacement=0 scale=1",
    "d = displacement; width_of (d) == 1 ? displace (d, scale, moves_surface: 1) : "
    "displace (d.z, scale, T * d.x + B * d.y, 1)" },
  { "_blend", "fg=none bg=none mix=0",
    "same (fg, bg) ? fg : $_sum ($_sum (none, bg, 1 - mix), fg, mix)" },
  { "mix:displacementshader", "fg=none bg=none mix=0", "$_blend (fg, bg, mix)" },
  { "_tilt", "normal=N", "same (normal, N) ? none : $_or (note (normal, 'tilt'), bend_normal (normal))" },
  { "_turn", "tangent=T",
    "same (tangent, T) ? 0 : arc_tangent (dot (tangent, B), dot (tangent, T))" },
  { "_peak", "c=0", "maximum (c.x, maximum (c.y, c.z))" },
  { "_index", "reflectance=0.04",
    "r = power (minimum (reflectance, 0.96), 0.5); (1 + r) / (1 - r)" },

  { "_decal", "bg=none fg=none share=0",
    "same (share, 0) + same (fg, none) ? bg : same (share, 1) + same (bg, none) ? fg : "
    "decal (selector: share, base_reflectance: bg, decal_reflectance: fg, "
    "transparency_mode: 'mix')" },
  /* Each side's colour counts by how much of it there is. */
  { "_share", "bg=1 fg=1 mix=0", "same (bg, fg) ? mix : fg * mix / mix (bg, fg, mix)" },
  { "mix:surfaceshader", "fg=none bg=none mix=0",
    "a = $_or (bg.opacity, 0); b = $_or (fg.opacity, 0); share = $_share (a, b, mix); "
    "record (reflectance: $_decal (bg.reflectance, fg.reflectance, share), "
    "opacity: mix (a, b, mix), filter: mix (bg.filter, fg.filter, share), "
    "tilt: $_blend (fg.tilt, bg.tilt, share))" },
  { "convert:surfaceshader", "in=0", "$_show (in)" },
  { "_show", "in=0",
    "$surface_unlit (emission_color: in.rgb, opacity: width_of (in) == 4 ? in.w : 1)" },
  { "surface_unlit", "emission=1 emission_color=1 transmission=0 transmission_color=1 opacity=1",
    "record (reflectance: constant (emission_color * emission), opacity: opacity, "
    "filter: transmission_color * transmission)" },

  /* Of a thin film, only its reflections are kept, without their colours. */
  { "open_pbr_surface",
    "base_weight=1 base_color=0.8 base_diffuse_roughness=0 base_metalness=0 specular_weight=1 "
    "specular_color=1 specular_roughness=0.3 specular_ior=1.5 specular_roughness_anisotropy=0 "
    "transmission_weight=0 transmission_color=1 transmission_depth=0 transmission_scatter=0 "
    "transmission_scatter_anisotropy=0 transmission_dispersion_scale=0 "
    "transmission_dispersion_abbe_number=20 !subsurface_weight=0 subsurface_color=0.8 "
    "subsurface_radius=1 subsurface_radius_scale=[1,0.5,0.25] subsurface_scatter_anisotropy=0 "
    "fuzz_weight=0 "
    "fuzz_color=1 fuzz_roughness=0.5 coat_weight=0 coat_color=1 coat_roughness=0 "
    "coat_roughness_anisotropy=0 coat_ior=1.6 coat_darkening=1 !thin_film_weight=0 "
    "thin_film_thickness=0.5 thin_film_ior=1.4 emission_luminance=0 emission_color=1 "
    "geometry_opacity=1 geometry_thin_walled=0 geometry_normal=N geometry_coat_normal=geometry_normal "
    "geometry_tangent=T geometry_coat_tangent=T",
    "record (reflectance: pbr ("
    "color: mix (base_color * base_weight, subsurface_color, subsurface_weight * (1 - base_metalness)), "
    "roughness: specular_roughness, metallic: base_metalness, "
    "emission: emission_color * emission_luminance, specular: specular_weight, "
    "specular_color: specular_color, "
    "ior: mix (specular_ior, maximum (specular_ior, thin_film_ior), thin_film_weight), "
    "anisotropy: specular_roughness_anisotropy, "
    "anisotropy_rotation: $_turn (geometry_tangent), transmission: transmission_weight, "
    "transmission_color: transmission_color, thin_walled: geometry_thin_walled, coat: coat_weight, "
    "coat_color: coat_color, coat_roughness: coat_roughness, coat_ior: coat_ior, "
    "coat_darkening: coat_darkening, fuzz: fuzz_weight, fuzz_color: fuzz_color, "
    "fuzz_roughness: fuzz_roughness), opacity: geometry_opacity, tilt: $_tilt (geometry_normal))" },

  { "standard_surface",
    "base=1 base_color=0.8 diffuse_roughness=0 metalness=0 specular=1 specular_color=1 "
    "specular_roughness=0.2 specular_IOR=1.5 specular_anisotropy=0 specular_rotation=0 "
    "transmission=0 transmission_color=1 transmission_depth=0 transmission_scatter=0 "
    "transmission_scatter_anisotropy=0 transmission_dispersion=0 transmission_extra_roughness=0 "
    "!subsurface=0 subsurface_color=1 subsurface_radius=1 subsurface_scale=1 "
    "subsurface_anisotropy=0 sheen=0 sheen_color=1 sheen_roughness=0.3 coat=0 coat_color=1 "
    "coat_roughness=0.1 coat_anisotropy=0 coat_rotation=0 coat_IOR=1.5 "
    "coat_affect_color=0 coat_affect_roughness=0 thin_film_thickness=0 thin_film_IOR=1.5 emission=0 "
    "emission_color=1 opacity=1 thin_walled=0 normal=N coat_normal=normal tangent=T",
    "s = $open_pbr_surface (base_weight: base, base_color: base_color, base_metalness: metalness, "
    "specular_weight: specular, specular_color: specular_color, "
    "specular_roughness: specular_roughness + transmission_extra_roughness * transmission, "
    "specular_ior: specular_IOR, specular_roughness_anisotropy: specular_anisotropy, "
    "transmission_weight: transmission, transmission_color: transmission_color, "
    "subsurface_weight: subsurface, subsurface_color: subsurface_color, fuzz_weight: sheen, "
    "fuzz_color: sheen_color, fuzz_roughness: sheen_roughness, coat_weight: coat, "
    "coat_color: coat_color, coat_roughness: coat_roughness, coat_ior: coat_IOR, "
    "coat_darkening: coat_affect_color, emission_luminance: emission, "
    "emission_color: emission_color, geometry_thin_walled: thin_walled); "
    "record (reflectance: amend (s.reflectance, "
    "anisotropy_rotation: $_turn (tangent) - 360 * specular_rotation), tilt: $_tilt (normal), "
    "opacity: same (opacity.x, opacity.y) * same (opacity.x, opacity.z) ? opacity.x : "
    "$luminance (opacity))" },

  { "gltf_pbr",
    "base_color=1 metallic=1 roughness=1 normal=N tangent=T occlusion=1 transmission=0 specular=1 "
    "specular_color=1 ior=1.5 alpha=1 alpha_mode=0 alpha_cutoff=0.5 iridescence=0 "
    "iridescence_ior=1.3 iridescence_thickness=100 sheen_color=0 sheen_roughness=0 clearcoat=0 "
    "clearcoat_roughness=0 clearcoat_normal=normal emissive=0 emissive_strength=1 thickness=none "
    "attenuation_distance=none attenuation_color=1 anisotropy_strength=0 anisotropy_rotation=0 "
    "dispersion=0",
    "sheen = $_peak (sheen_color); narrow = roughness * roughness; "
    "stretch = 1 - narrow / mix (narrow, 1, anisotropy_strength * anisotropy_strength); "
    "record (reflectance: pbr (color: base_color, roughness: roughness, metallic: metallic, "
    "emission: emissive * emissive_strength, specular: specular, specular_color: specular_color, "
    "ior: ior, anisotropy: same (anisotropy_strength, 0) ? 0 : stretch, "
    "anisotropy_rotation: $_turn (tangent) + anisotropy_rotation * 57.29578, "
    "transmission: transmission, transmission_color: same (transmission, 0) ? 1 : base_color, "
    "thin_walled: same (thickness, 0), coat: clearcoat, coat_roughness: clearcoat_roughness, "
    "coat_ior: 1.5, coat_darkening: 0, fuzz: sheen, "
    "fuzz_color: same (sheen, 0) ? 1 : sheen_color / sheen, fuzz_roughness: sheen_roughness), "
    "opacity: $switch (1, alpha >= alpha_cutoff ? 1 : 0, alpha, which: alpha_mode), "
    "tilt: $_tilt (normal))" },

  /* Unless it is a cut-out or a presence, what is not opaque is glass. */
  { "UsdPreviewSurface",
    "diffuseColor=0.18 emissiveColor=0 useSpecularWorkflow=0 specularColor=0 metallic=0 "
    "roughness=0.5 clearcoat=0 clearcoatRoughness=0.01 opacity=1 opacityMode=0 opacityThreshold=0 "
    "ior=1.5 normal=[0,0,1] displacement=0 occlusion=1",
    "peak = $_peak (specularColor); "
    "bump = same (normal, [0, 0, 1]) ? none : normal_map (normal * 0.5 + 0.5); "
    "record (reflectance: pbr (color: diffuseColor, roughness: roughness, "
    "metallic: useSpecularWorkflow ? 0 : metallic, emission: emissiveColor, "
    "specular_color: useSpecularWorkflow ? specularColor / peak : 1, "
    "ior: useSpecularWorkflow ? $_index (peak) : ior, "
    "transmission: opacityThreshold + opacityMode > 0 ? 0 : 1 - opacity, coat: clearcoat, "
    "coat_roughness: clearcoatRoughness, coat_ior: 1.5, coat_darkening: 0), "
    "opacity: opacityThreshold > 0 ? (opacity >= opacityThreshold ? 1 : 0) : "
    "opacityMode ? opacity : 1, "
    "tilt: $_sum (same (displacement, 0) ? none : $displacement (displacement), bump))" },

  { "disney_principled",
    "baseColor=0.16 metallic=0 roughness=0.5 anisotropic=0 specular=0.5 specularTint=0 sheen=0 "
    "sheenTint=0.5 clearcoat=0 clearcoatGloss=1 specTrans=0 ior=1.5 subsurface=0 "
    "subsurfaceDistance=1",
    "tint = baseColor / $_peak (baseColor); "
    "record (reflectance: pbr (color: baseColor, roughness: roughness, metallic: metallic, "
    "specular_color: mix (1, tint, specularTint), ior: mix ($_index (0.08 * specular), ior, specTrans), "
    "anisotropy: 0.9 * anisotropic, transmission: specTrans, transmission_color: baseColor, "
    "coat: 0.25 * clearcoat, coat_roughness: mix (0.316, 0.032, clearcoatGloss), coat_ior: 1.5, "
    "coat_darkening: 0, fuzz: sheen, fuzz_color: mix (1, tint, sheenTint)), opacity: 1)" },

  { "_leaf",
    "color=0 metallic=0 specular=0 specular_color=1 roughness=0.3 ior=1.5 anisotropy=0 "
    "anisotropy_rotation=0 transmission=0 transmission_color=1 fuzz=0 fuzz_color=1 fuzz_roughness=0.5",
    "pbr (color: color, metallic: metallic, specular: specular, specular_color: specular_color, "
    "roughness: roughness, ior: ior, anisotropy: anisotropy, "
    "anisotropy_rotation: anisotropy_rotation, transmission: transmission, "
    "transmission_color: transmission_color, fuzz: fuzz, fuzz_color: fuzz_color, "
    "fuzz_roughness: fuzz_roughness, coat: 0)" },
  { "_bsdf", "tree=none weight=1 normal=N", "record (tree: tree, weight: weight, tilt: $_tilt (normal))" },
  /* A BSDF's roughness is GGX's alpha along each of two axes. */
  { "_roughness", "a=0", "power ((a.x * a.x + a.y * a.y) / 2, 0.25)" },
  { "_anisotropy", "a=0",
    "same (a.x, a.y) ? 0 : 1 - minimum (a.x, a.y) / maximum (maximum (a.x, a.y), 0.000001)" },
  { "oren_nayar_diffuse_bsdf", DIFFUSE, MATTE },
  { "burley_diffuse_bsdf", DIFFUSE, MATTE },
  { "subsurface_bsdf", "weight=1 color=0.18 radius=0 anisotropy=0 normal=N", MATTE },
  { "translucent_bsdf", "weight=1 color=1 normal=N",
    "$_bsdf ($_leaf (roughness: 1, transmission: 1, transmission_color: color), weight, normal)" },
  { "dielectric_bsdf", "weight=1 tint=1 ior=1.5 " GLOSS " scatter_mode='R'",
    "$_bsdf ($_leaf (specular: scatter_mode == 'T' ? 0 : 1, specular_color: tint, ior: ior, " GRAIN
    ", transmission: scatter_mode == 'R' ? 0 : 1, "
    "transmission_color: scatter_mode == 'R' ? 1 : tint), weight, normal)" },
  { "conductor_bsdf", "weight=1 ior=[0.183,0.421,1.373] extinction=[3.424,2.346,1.77] " GLOSS,
    "k = extinction * extinction; "
    "color = $_or (note (ior, 'color'), ((ior - 1) * (ior - 1) + k) / ((ior + 1) * (ior + 1) + k)); "
    "$_bsdf ($_leaf (color, 1, 1, " GRAIN "), weight, normal)" },
  /* Unless it is known to be bright, it is a non-metal, which can lie on another BSDF. */
  { "generalized_schlick_bsdf",
    "weight=1 color0=1 color82=1 color90=1 exponent=5 " GLOSS " scatter_mode='R'",
    "peak = $_peak (color0); metal = same (scatter_mode, 'R') * same (minimum (peak, 0.25), 0.25); "
    "$_bsdf ($_leaf (color0 * metal, metal, 1, metal ? color82 : color0 / peak, "
    "ior: metal ? 1.5 : $_index (peak), " GRAIN ", transmission: scatter_mode == 'R' ? 0 : 1), "
    "weight, normal)" },
  { "sheen_bsdf", "weight=1 color=1 roughness=0.3 normal=N mode='conty_kulla'",
    "$_bsdf ($_leaf (fuzz: 1, fuzz_color: color, fuzz_roughness: roughness), weight, normal)" },
  { "mix:BSDF", "fg=none bg=none mix=0",
    "a = $_or (bg.weight, 0); b = $_or (fg.weight, 0); share = $_share (a, b, mix); "
    "record (tree: $_decal (bg.tree, fg.tree, share), weight: mix (a, b, mix), "
    "tilt: $_blend (fg.tilt, bg.tilt, share))" },
  /* 1 if it lets through whatever it does not reflect. */
  { "_is_film", "leaf=none", "same (leaf.color, 0) * same (leaf.transmission, 0)" },
  { "add:BSDF", "in1=none in2=none",
    "sum = in1.weight + in2.weight; "
    "$_is_film (in1.tree) ? $layer (in1, in2) : $_is_film (in2.tree) ? $layer (in2, in1) : "
    "record (tree: $_decal (in1.tree, in2.tree, in2.weight / sum), weight: sum, "
    "tilt: $_or (in1.tilt, in2.tilt))" },
  { "_dim", "leaf=none k=1",
    "is_tint = width_of (k) > 1 ? 1 : 0; "
    "same (k, 1) ? leaf : amend (leaf, color: leaf.color * k, "
    "specular: leaf.specular * (is_tint ? 1 : k), "
    "specular_color: leaf.specular_color * (is_tint * (1 - same (leaf.specular, 0)) ? k : 1), "
    "transmission_color: leaf.transmission_color * (same (leaf.transmission, 0) ? 1 : k), "
    "fuzz_color: leaf.fuzz_color * (same (leaf.fuzz, 0) ? 1 : k))" },
  { "multiply:BSDF", "in1=none in2=1",
    "width_of (in2) == 1 ? record (tree: in1.tree, weight: in1.weight * in2, tilt: in1.tilt) : "
    "record (tree: each_leaf (in1.tree, '_dim', in2), weight: in1.weight, tilt: in1.tilt)" },
  /* The first film on a leaf is its gloss, and the next its coat. */
  { "_cover", "leaf=none by=none",
    "top = by.top; gloss = top.specular * by.weight; "
    "leaf = same (gloss, 0) ? leaf : same (leaf.specular, 0) ? amend (leaf, specular: gloss, "
    "specular_color: top.specular_color, roughness: top.roughness, ior: top.ior, "
    "anisotropy: top.anisotropy, anisotropy_rotation: top.anisotropy_rotation) : "
    "amend (leaf, coat: gloss, coat_roughness: top.roughness, coat_ior: top.ior, coat_darkening: 0); "
    "leaf = same (top.coat, 0) ? leaf : amend (leaf, coat: top.coat * by.weight, "
    "coat_roughness: top.coat_roughness, coat_ior: top.coat_ior, coat_darkening: 0); "
    "same (top.fuzz * by.weight, 0) ? leaf : amend (leaf, fuzz: top.fuzz * by.weight, "
    "fuzz_color: top.fuzz_color, fuzz_roughness: top.fuzz_roughness)" },
  { "_lay", "top=none on=none",
    "covered = each_leaf (on.base, '_cover', record (top: top, weight: on.weight)); "
    "$_is_film (top) ? covered : $_decal (on.base, top, on.weight)" },
  { "layer", "top=none base=none",
    "under = each_leaf (base.tree, '_dim', base.weight); "
    "base.tree == none ? top : top.tree == none ? base : "
    "record (tree: each_leaf (top.tree, '_lay', record (base: under, weight: top.weight)), "
    "weight: 1, tilt: $_or (base.tilt, top.tilt))" },
  { "_finish", "leaf=none with=none", "amend (leaf, emission: with.edf, thin_walled: with.thin)" },
  { "surface", "bsdf=none edf=0 opacity=1 thin_walled=0",
    "tree = each_leaf ($_or (bsdf.tree, $_leaf ()), '_dim', $_or (bsdf.weight, 1)); "
    "record (reflectance: each_leaf (tree, '_finish', record (edf: edf, thin: thin_walled)), "
    "opacity: opacity, tilt: bsdf.tilt)" },
  { "uniform_edf", "color=1", "color" },
  { "conical_edf", "color=1 normal=N inner_angle=none outer_angle=none", "color" },
  { "generalized_schlick_edf", "color0=1 color90=1 exponent=5 base=0",
    "base * mix (color0, color90, power (1 - $facingratio (), exponent))" },

  { "roughness_anisotropy", "roughness=0 anisotropy=0",
    "a = roughness * roughness; aspect = power (1 - minimum (maximum (anisotropy, 0), 0.98), 0.5); "
    "same (anisotropy, 0) ? [a, a] : [minimum (a / aspect, 1), a * aspect]" },
  { "glossiness_anisotropy", "glossiness=1 anisotropy=0",
    "$roughness_anisotropy (1 - glossiness, anisotropy)" },
  { "open_pbr_anisotropy", "roughness=0 anisotropy=0",
    "k = 1 - anisotropy; a = roughness * roughness * power (2 / (1 + k * k), 0.5); [a, a * k]" },
  { "roughness_dual", "roughness=0",
    "r = [roughness.x, 0 > roughness.y ? roughness.x : roughness.y]; r * r" },
  /* Gulbrandsen's mapping. A conductor takes the colour straight back. */
  { "artistic_ior", "reflectivity=[0.944,0.776,0.373] edge_color=[0.998,0.981,0.751]",
    "r = minimum (maximum (reflectivity, 0), 0.99); root = power (r, 0.5); "
    "n = $mix ((1 - r) / (1 + r), (1 + root) / (1 - root), edge_color); "
    "k = maximum (((n + 1) * (n + 1) * r - (n - 1) * (n - 1)) / (1 - r), 0); "
    "record (ior: annotate (n.rgb, color: reflectivity), extinction: power (k, 0.5))" },
  /* Kang's fit of the Planckian locus, at a luminance of 1. */
  { "_cubic", "x=0 k=0", "((k.x * x + k.y) * x + k.z) * x + k.w" },
  { "blackbody", "temperature=5000",
    "k = minimum (maximum (temperature, 1667), 25000); "
    "x = $_cubic (1000 / k, 4000 > k ? [-0.2661239, -0.234358, 0.8776956, 0.17991] : "
    "[-3.0258469, 2.1070379, 0.2226347, 0.24039]); "
    "y = $_cubic (x, 2222 > k ? [-1.1063814, -1.3481102, 2.18555832, -0.20219683] : "
    "4000 > k ? [-0.9549476, -1.37418593, 2.09137015, -0.16748867] : "
    "[3.081758, -5.8733867, 3.75112997, -0.37001483]); "
    "maximum (x / y * [3.2406, -0.9689, 0.0557] + [-1.5372, 1.8758, -0.204] + "
    "(1 - x - y) / y * [-0.4986, 0.0415, 1.057], 0)" },
  { 0 },
};
/* clang-format on */
