#include "core/format/materialx/literals.h"

#include <glib/gi18n-lib.h>

/* Each row is a primary, in Rec. 709. */
static const double ap1[] = { 1.705050993,  -0.130256418, -0.024003357, -0.621792121, 1.140804737,
                              -0.128968976, -0.083258872, -0.010548319, 1.152972333 };
static const double adobe[] = { 1.39835574, 0, 0, -0.39835574, 1, -0.04292899, 0, 0, 1.04292899 };
static const double p3[] = { 1.22493029,  -0.04205868, -0.01964128, -0.22492968, 1.04205894,
                             -0.07864794, 0,           0,           1.09828925 };

#define SRGB_CURVE 0

static const struct {
  const char *names[5];
  double gamma;
  const double *primaries;
} color_spaces[] = {
  { { "lin_rec709", "lin_rec709_scene", "lin_srgb", "linear" }, 1, NULL },
  { { "none", "data", "raw" }, 1, NULL },
  { { "srgb_texture", "srgb_rec709_scene", "srgb_tx", "srgb", "Utility - sRGB - Texture" },
    SRGB_CURVE,
    NULL },
  { { "g18_rec709", "g18_rec709_scene", "gamma18" }, 1.8, NULL },
  { { "g22_rec709", "g22_rec709_scene", "gamma22" }, 2.2, NULL },
  { { "rec709_display", "g24_rec709_scene", "gamma24" }, 2.4, NULL },
  { { "acescg", "lin_ap1", "lin_ap1_scene" }, 1, ap1 },
  { { "g22_ap1", "g22_ap1_scene" }, 2.2, ap1 },
  { { "srgb_ap1", "srgb_ap1_scene" }, SRGB_CURVE, ap1 },
  { { "lin_adobergb", "lin_adobergb_scene" }, 1, adobe },
  { { "adobergb", "g22_adobergb_scene" }, 563.0 / 256, adobe },
  { { "lin_displayp3", "lin_p3d65_scene" }, 1, p3 },
  { { "srgb_displayp3", "srgb_p3d65_scene" }, SRGB_CURVE, p3 },
};

/* In metres or degrees. */
static const struct {
  const char *name;
  double size;
} units[] = {
  { "nanometer", 1e-9 }, { "micron", 1e-6 },   { "millimeter", 0.001 }, { "centimeter", 0.01 },
  { "inch", 0.0254 },    { "foot", 0.3048 },   { "yard", 0.9144 },      { "meter", 1 },
  { "kilometer", 1000 }, { "mile", 1609.344 }, { "degree", 1 },         { "radian", 180 / G_PI },
};

guint
mx_type_get_width (const char *type)
{
  static const char *const types[][4] = {
    { "float", "integer", "boolean" },
    { "vector2", "color2" },
    { "vector3", "color3" },
    { "vector4", "color4" },
  };

  for (guint i = 0; type != NULL && i < G_N_ELEMENTS (types); i++)
    if (g_strv_contains (types[i], type))
      return i + 1;
  return 0;
}

static const MxValue *
make_vector (MxSketch *sketch, const double *numbers, guint width)
{
  const MxValue *parts[4];

  for (guint i = 0; i < width; i++)
    parts[i] = mx_number (sketch, numbers[i]);
  return mx_vector (sketch, parts, width);
}

static const MxValue *
make_matrix (MxSketch *sketch, const double *numbers, guint size)
{
  MxField rows[] = { { .name = "r0" }, { .name = "r1" }, { .name = "r2" }, { .name = "r3" } };

  for (gsize i = 0; i < size; i++)
    rows[i].value = make_vector (sketch, numbers + i * size, size);
  return mx_record (sketch, (MxFields){ rows, size });
}

/* As `_to_working` in the library takes it. */
static const MxValue *
read_color_space (MxSketch *sketch, const xmlNode *element)
{
  const char *name = mx_inherited_attribute (element, "colorspace");

  if (name == NULL)
    return &mx_none;
  for (guint i = 0; i < G_N_ELEMENTS (color_spaces); i++) {
    const double *primaries = color_spaces[i].primaries;

    for (guint j = 0; j < 5 && color_spaces[i].names[j] != NULL; j++)
      if (g_ascii_strcasecmp (name, color_spaces[i].names[j]) == 0)
        return mx_record (
            sketch, MX_FIELDS ({ "gamma", mx_number (sketch, color_spaces[i].gamma) },
                               { "primaries", primaries != NULL ? make_matrix (sketch, primaries, 3)
                                                                : &mx_none }));
  }
  mx_source_report (sketch->source, element, INLAY_FINDING_NOT_IMPORTED,
                    _ ("Inlay does not know the colour space “%s”, so it is ignored."), name);
  return &mx_none;
}

static const MxValue *
read_unit (MxSketch *sketch, const xmlNode *element)
{
  const char *name = mx_attribute (element, "unit");

  for (guint i = 0; name != NULL && i < G_N_ELEMENTS (units); i++)
    if (g_str_equal (name, units[i].name))
      return mx_number (sketch, units[i].size);
  if (name != NULL)
    mx_source_report (sketch->source, element, INLAY_FINDING_NOT_IMPORTED,
                      _ ("Inlay does not know the unit “%s”, so it is ignored."), name);
  return mx_number (sketch, 1);
}

static const MxValue *
read_file (MxSketch *sketch, const xmlNode *element, const char *name)
{
  g_autoptr (GString) tile = g_string_new (name);
  const guint n_tokens = g_string_replace (tile, "[UDIM]", "1001", 0) +
                         g_string_replace (tile, "<UDIM>", "1001", 0) +
                         g_string_replace (tile, "[UVTILE]", "u1_v1", 0) +
                         g_string_replace (tile, "<UVTILE>", "u1_v1", 0);
  g_autofree char *path = mx_source_resolve_path (sketch->source, element, tile->str);
  const MxValue *space = read_color_space (sketch, element);

  if (n_tokens > 0)
    mx_source_report (sketch->source, element, INLAY_FINDING_NOT_IMPORTED,
                      _ ("Only the first tile of “%s” is used."), name);
  return mx_annotate (sketch, mx_text (sketch, path),
                      MX_FIELDS ({ "space", space }, { "unit", read_unit (sketch, element) }));
}

static gboolean
parse_numbers (const char *text, double *numbers, guint count)
{
  for (guint i = 0; i < count; i++) {
    char *end;

    numbers[i] = g_ascii_strtod (text, &end);
    if (end == text)
      return FALSE;
    text = end + strspn (end, ", ");
  }
  return *text == '\0' && inlay_numbers_fit (numbers, count);
}

static const MxValue *
read_numbers (MxSketch *sketch, const xmlNode *element, const char *type, const char *text)
{
  const guint size = g_str_equal (type, "matrix33") ? 3 : g_str_equal (type, "matrix44") ? 4 : 0;
  const guint count = size > 0 ? size * size : mx_type_get_width (type);
  double numbers[16];

  if (count == 0)
    return mx_text (sketch, text);
  if (count == 1 && (g_str_equal (text, "true") || g_str_equal (text, "false")))
    return mx_number (sketch, *text == 't');
  if (!parse_numbers (text, numbers, count)) {
    mx_source_report (sketch->source, element, INLAY_FINDING_WRONG_TYPE,
                      g_dngettext (GETTEXT_PACKAGE,
                                   "“%s” is not of type %s, which takes %u number.",
                                   "“%s” is not of type %s, which takes %u numbers.", count),
                      text, type, count);
    return &mx_none;
  }
  if (size > 0)
    return make_matrix (sketch, numbers, size);

  const MxValue *value = make_vector (sketch, numbers, count);

  if (g_str_equal (type, "integer"))
    return mx_annotate (sketch, value, MX_FIELDS ({ "whole", value }));
  if (!g_str_has_prefix (type, "color"))
    return mx_binary (sketch, "multiply", value, read_unit (sketch, element));
  return mx_library_call (
      sketch, "_to_working",
      MX_FIELDS ({ NULL, value }, { NULL, read_color_space (sketch, element) }));
}

const MxValue *
mx_read_literal (MxSketch *sketch, const xmlNode *element, const char *attribute)
{
  const char *text = mx_attribute (element, attribute);
  const char *type = mx_attribute (element, "type");

  if (text == NULL)
    return &mx_none;
  if (type == NULL) {
    mx_source_report (sketch->source, element, INLAY_FINDING_MISSING_KEY,
                      _ ("“%s” has a value, but no type."), mx_name (element));
    return &mx_none;
  }
  return g_str_equal (type, "filename") ? read_file (sketch, element, text)
                                        : read_numbers (sketch, element, type, text);
}
