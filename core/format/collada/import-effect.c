#include "core/format/collada/import-effect.h"

#include <glib/gi18n-lib.h>

#include "core/format/xml.h"

/* A term, checked, with its image found. */
typedef struct {
  ColladaTerm source;
  InlayMap map;
} Term;

static InlayMapWrap
parse_wrap (const char *word)
{
  if (strstr (word, "MIRROR") != NULL)
    return INLAY_MAP_MIRROR;
  /* A border is clear black unless it is set, but viewers show the edge. */
  if (strstr (word, "CLAMP") != NULL || strstr (word, "BORDER") != NULL)
    return INLAY_MAP_CLAMP;
  return INLAY_MAP_REPEAT;
}

static GBytes *
decode_hex (const char *text)
{
  GByteArray *bytes = g_byte_array_new ();
  guint8 byte = 0;

  for (guint n_digits = 0; *text != '\0'; text++) {
    if (!g_ascii_isxdigit (*text))
      continue;
    byte = (guint8) (byte << 4 | g_ascii_xdigit_value (*text));
    if (++n_digits % 2 == 0)
      g_byte_array_append (bytes, &byte, 1);
  }
  return g_byte_array_free_to_bytes (bytes);
}

static void
find_image (InlayDraft *draft, const ColladaTerm *term, InlayMap *map)
{
  xmlNode *digits = xml_find (term->image, "hex") ?: xml_find (term->image, "data");

  if (inlay_draft_recall_image (draft, term->image, map))
    return;
  draft->location = inlay_xml_locate (term->image ?: term->texture);
  if (digits != NULL) {
    g_autoptr (GBytes) contents = decode_hex (xml_get_text (digits));

    inlay_draft_write_image (draft, term->image, xml_get_attribute (term->image, "id"), contents,
                             map);
    return;
  }
  inlay_draft_find_image (draft, term->image, term->reference, map);
  if (map->path == NULL)
    inlay_draft_report (draft, INLAY_FINDING_NOT_IMPORTED,
                        _ ("The texture “%s” leads to no image, so a plain colour stands in."),
                        xml_get_attribute (term->texture, "texture"));
}

static InlayMap
read_map (InlayDraft *draft, const ColladaTerm *term)
{
  InlayMap map = INLAY_MAP_INIT;
  double turn = 0;

  for (guint i = 0; i < 2; i++) {
    map.wraps[i] = parse_wrap (term->wraps[i]);
    map.scale[i] = term->uv_scale[i];
    map.offset[i] = term->uv_offset[i];
  }
  parse_numbers (xml_get_text (xml_find (term->texture, "rotateUV")), &turn, 1);
  if (turn != 0)
    inlay_draft_report (draft, INLAY_FINDING_NOT_IMPORTED, _ ("“%s” is left out."), "rotateUV");
  if (term->texture != NULL)
    find_image (draft, term, &map);
  return map;
}

/* @count is how many numbers it must have at least. */
static Term
read_term (InlayDraft *draft, const ColladaEffect *effect, const char *name, guint count)
{
  ColladaTerm term = collada_effect_get_term (effect, name);
  xmlNode *use = xml_find (term.element, "param");

  draft->location = inlay_xml_locate (term.value ?: term.element ?: effect->element);
  if (term.value != NULL && term.n_numbers < count) {
    g_autofree char *text = g_strstrip (g_strndup (xml_get_text (term.value), 60));

    inlay_draft_report (draft, INLAY_FINDING_WRONG_TYPE,
                        count == 1 ? _ ("<%s> needs a number, but has “%s”.")
                                   : _ ("<%s> needs three or four numbers with spaces between "
                                        "them, but has “%s”."),
                        name, text);
    term.n_numbers = 0;
  } else if (term.value == NULL && term.texture == NULL && use != NULL) {
    inlay_draft_report (draft, INLAY_FINDING_NOT_IMPORTED,
                        _ ("<%s> names the parameter “%s”, which has no value, so it has its "
                           "default."),
                        name, xml_get_attribute (use, "ref"));
  }
  return (Term){ term, read_map (draft, &term) };
}

static double
read_number (InlayDraft *draft, const ColladaEffect *effect, const char *name, double otherwise)
{
  const Term term = read_term (draft, effect, name, 1);

  return term.source.n_numbers > 0 ? term.source.numbers[0] : otherwise;
}

/* @otherwise is a grey, for a term that is absent or whose image is. */
static InlayValue
add_color (InlayDraft *draft, Term *term, const char *name, double otherwise)
{
  term->map.fallback = term->source.n_numbers > 0 ? inlay_value_numbers (term->source.numbers, 3)
                                                  : inlay_draft_grey (otherwise);
  return term->map.path != NULL ? inlay_draft_read_map (draft, &term->map, name, "color")
                                : term->map.fallback;
}

static void
set_color (InlayDraft *draft, const ColladaEffect *effect, const char *node, const char *name)
{
  Term term = read_term (draft, effect, name, 3);

  inlay_draft_set (draft, node, name, add_color (draft, &term, name, 0));
}

static void
set_number (InlayDraft *draft, const ColladaEffect *effect, const char *node, const char *name)
{
  inlay_draft_set (draft, node, name, inlay_value_number (read_number (draft, effect, name, 1)));
}

/* Files mean it for a faint fill light, and write anything from black to white. Here it would be
 * the surface's colour under the whole environment. */
static void
note_ambient (InlayDraft *draft, const ColladaEffect *effect, const ColladaTerm *diffuse)
{
  const ColladaTerm ambient = collada_effect_get_term (effect, "ambient");
  const double *color = ambient.numbers;
  gboolean is_own_color = FALSE;

  for (guint i = 0; i < MIN (ambient.n_numbers, 3); i++)
    is_own_color |= color[i] > 0 && color[i] != diffuse->numbers[i];
  draft->location = inlay_xml_locate (ambient.element);
  if (is_own_color || (ambient.image != NULL && ambient.image != diffuse->image))
    inlay_draft_note_ambient (draft);
}

static void
set_highlight (InlayDraft *draft, const ColladaEffect *effect, const char *node, gboolean is_blinn)
{
  double shininess = read_number (draft, effect, "shininess", 20);

  /* Below 1, Blinn's is the width of the highlight, as in Maya, and not an exponent. */
  if (is_blinn && shininess > 0 && shininess < 1)
    shininess = CLAMP (2 / (shininess * shininess) - 2, 1, 1e4);
  inlay_draft_set (draft, node, "shininess", inlay_value_number (shininess));
  set_color (draft, effect, node, "specular");
}

static InlayValue
add_reflectance (InlayDraft *draft, const ColladaEffect *effect, const char *model, Term *diffuse)
{
  g_autofree char *type = g_strconcat ("collada_", model, NULL);
  const InlayValue surface = INLAY_DRAFT_ADD (draft, type, "surface", { 0 });

  set_color (draft, effect, surface.text, "emission");
  set_color (draft, effect, surface.text, "reflective");
  set_number (draft, effect, surface.text, "reflectivity");
  set_number (draft, effect, surface.text, "index_of_refraction");
  if (g_str_equal (model, "constant"))
    return surface;

  inlay_draft_set (draft, surface.text, "diffuse",
                   add_color (draft, diffuse, "diffuse", INLAY_DRAFT_GREY));
  note_ambient (draft, effect, &diffuse->source);
  if (!g_str_equal (model, "lambert"))
    set_highlight (draft, effect, surface.text, g_str_equal (model, "blinn"));
  return surface;
}

/* As the node spells it. */
static const char *
read_mode (InlayDraft *draft, const ColladaEffect *effect)
{
  static const char *const modes[] = { "a_one", "a_zero", "rgb_one", "rgb_zero" };
  g_autofree char *stated = g_strstrip (g_strdup (collada_effect_get_opaque_mode (effect)));

  for (guint i = 0; i < G_N_ELEMENTS (modes); i++)
    if (g_ascii_strcasecmp (stated, modes[i]) == 0)
      return modes[i];
  draft->location = inlay_xml_locate (xml_find (effect->profile, "transparent"));
  if (*stated != '\0')
    inlay_draft_report (draft, INLAY_FINDING_UNKNOWN_CHOICE,
                        _ ("“opaque” is “%s”, but must be A_ONE, A_ZERO, RGB_ONE or RGB_ZERO."),
                        stated);
  return modes[0];
}

static gboolean
decide_inversion (InlayDraft *draft, const ColladaEffect *effect)
{
  xmlNode *element = xml_find (effect->profile, "transparency");
  g_autofree char *note = NULL;

  if (draft->job->inversion != INLAY_INVERT_AUTO)
    return draft->job->inversion == INLAY_INVERT_ALWAYS && element != NULL;
  if (!collada_effect_is_inverted (effect))
    return FALSE;
  note = g_strdup_printf (_ ("“%s” writes transparency the wrong way round, so it is inverted. To "
                             "take it as written, turn off “invert” on a COLLADA Transparency "
                             "node, or import with --invert-transparency=no."),
                          effect->library->tool);
  draft->location = inlay_xml_locate (element);
  inlay_draft_note_as (draft, INLAY_FINDING_INVERTED_TRANSPARENCY, note);
  return TRUE;
}

static void
set_transparent (InlayDraft *draft, const char *node, Term *term, const char *mode)
{
  const gboolean zero_is_opaque = g_str_has_suffix (mode, "zero");
  const gboolean reads_alpha = mode[0] == 'a';

  inlay_draft_set (draft, node, "opaque", inlay_value_string (mode));
  if (term->source.texture == NULL) {
    inlay_draft_set (draft, node, "transparent", inlay_value_numbers (term->source.numbers, 3));
    inlay_draft_set (draft, node, "transparent_alpha",
                     inlay_value_number (term->source.numbers[3]));
    return;
  }
  /* Without its image, the surface is as solid as it gets. A missing image's alpha is 1. */
  if (!reads_alpha)
    inlay_draft_set (draft, node, "transparent",
                     add_color (draft, term, "transparent", !zero_is_opaque));
  else if (zero_is_opaque && (term->map.path == NULL || term->map.is_missing))
    inlay_draft_set (draft, node, "transparent_alpha", inlay_value_number (0));
  else
    inlay_draft_set (draft, node, "transparent_alpha",
                     inlay_draft_read_map (draft, &term->map, "transparent", "alpha"));
}

static InlayValue
add_transparency (InlayDraft *draft, const ColladaEffect *effect, const Term *diffuse)
{
  const double amount = read_number (draft, effect, "transparency", 1);
  const gboolean inverts = decide_inversion (draft, effect);
  const char *mode = read_mode (draft, effect);
  Term transparent = read_term (draft, effect, "transparent", 3);
  const InlayValue alpha = inlay_draft_read_map (draft, &diffuse->map, "diffuse", "alpha");
  const InlayValue node =
      INLAY_DRAFT_ADD (draft, "collada_transparency", "transparency",
                       { "transparency", inlay_value_number (amount) },
                       { "invert", inlay_value_boolean (inverts) }, { "material_alpha", alpha });

  set_transparent (draft, node.text, &transparent, mode);
  if (g_str_has_suffix (mode, "one") && (inverts ? 1 - amount : amount) <= 0) {
    draft->location = inlay_xml_locate (xml_find (effect->profile, "transparency"));
    inlay_draft_report (draft, INLAY_FINDING_NOT_IMPORTED,
                        _ ("“%s” is invisible. If its exporter meant the opposite, switch “invert” "
                           "on “%s”, or import with --invert-transparency=%s."),
                        draft->material, node.text, inverts ? "no" : "yes");
  }
  return node;
}

static void
add_bump (InlayDraft *draft, const ColladaEffect *effect)
{
  const Term bump = read_term (draft, effect, "bump", 0);
  const char *type = xml_get_attribute (bump.source.element, "bumptype");
  double amount = 1;

  parse_numbers (xml_get_text (xml_find (bump.source.element, "amount")), &amount, 1);
  inlay_draft_add_bump (draft, bump.map,
                        g_str_equal (type, "NORMALMAP")     ? INLAY_BUMP_NORMALS
                        : g_str_equal (type, "HEIGHTFIELD") ? INLAY_BUMP_HEIGHTS
                                                            : INLAY_BUMP_UNKNOWN,
                        amount);
}

/* An effect that does not say keeps both sides, as open meshes need. */
static InlayValue
add_state (InlayDraft *draft, const ColladaEffect *effect)
{
  xmlNode *element = xml_find (effect->element, "double_sided");
  g_autofree char *text = g_strstrip (g_strdup (xml_get_text (element)));

  if (g_str_equal (text, "1") || g_ascii_strcasecmp (text, "true") == 0)
    return INLAY_DRAFT_ADD (draft, "face_state", "faces",
                            { "double_sided", inlay_value_boolean (TRUE) });
  if (g_str_equal (text, "0") || g_ascii_strcasecmp (text, "false") == 0)
    return INLAY_DRAFT_ADD (draft, "face_state", "faces", { "cull", inlay_value_string ("back") });
  return INLAY_NO_VALUE;
}

static const char *
find_model (InlayDraft *draft, const ColladaEffect *effect)
{
  static const char *const models[] = { "blinn", "phong", "lambert", "constant" };

  for (guint i = 0; i < G_N_ELEMENTS (models); i++)
    if (xml_find (effect->profile, models[i]) != NULL)
      return models[i];
  draft->location = inlay_xml_locate (effect->element);
  inlay_draft_report (draft, INLAY_FINDING_NOT_IMPORTED,
                      _ ("“%s” has no technique of the common profile, so it is plain grey."),
                      draft->material);
  return "lambert";
}

/* Exporters' extras are mostly settings at their defaults, but a texture among them is a loss. */
static void
report_other_textures (InlayDraft *draft, const ColladaEffect *effect)
{
  static const char *const known[] = { "emission",   "ambient",     "diffuse", "specular",
                                       "reflective", "transparent", "bump",    NULL };
  g_autoptr (GPtrArray) textures = xml_find_all (effect->profile, "texture");

  for (guint i = 0; i < textures->len; i++) {
    xmlNode *texture = textures->pdata[i];
    const char *term = (const char *) texture->parent->name;

    draft->location = inlay_xml_locate (texture);
    if (!g_strv_contains (known, term) || xml_find (texture->parent, "texture") != texture)
      inlay_draft_report (draft, INLAY_FINDING_NOT_IMPORTED,
                          _ ("The texture “%s” in <%s> is left out."),
                          xml_get_attribute (texture, "texture"), term);
  }
}

static void
report_other_profiles (InlayDraft *draft, const ColladaEffect *effect)
{
  for (xmlNode *child = xmlFirstElementChild (effect->element); child != NULL;
       child = xmlNextElementSibling (child)) {
    draft->location = inlay_xml_locate (child);
    if (child != effect->profile && g_str_has_prefix ((const char *) child->name, "profile_"))
      inlay_draft_report (draft, INLAY_FINDING_NOT_IMPORTED, _ ("“%s” is left out."), child->name);
  }
}

void
inlay_collada_import_effect (InlayDraft *draft, const ColladaEffect *effect)
{
  const char *model = find_model (draft, effect);
  const gboolean blends = xml_find (effect->profile, "transparent") != NULL ||
                          xml_find (effect->profile, "transparency") != NULL;
  Term diffuse = read_term (draft, effect, "diffuse", 3);

  diffuse.map.keeps_alpha = blends;
  inlay_draft_set (draft, draft->material, "reflectance",
                   add_reflectance (draft, effect, model, &diffuse));
  if (blends)
    inlay_draft_set (draft, draft->material, "transparency",
                     add_transparency (draft, effect, &diffuse));
  add_bump (draft, effect);
  inlay_draft_set (draft, draft->material, "state", add_state (draft, effect));
  report_other_textures (draft, effect);
  report_other_profiles (draft, effect);
}
