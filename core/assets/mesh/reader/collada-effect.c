#include "core/assets/mesh/reader/collada-effect.h"

/* A texture names a sampler, which names a surface, which names an image. */
#define MAX_IMAGE_HOPS 4

typedef struct {
  const ColladaContext *context;
  xmlNode *technique;
  GHashTable *parameters;
} Effect;

void
collada_context_init (ColladaContext *self, xmlNode *root, FileSearch *search)
{
  self->images = xml_index (root, "image", "id");
  self->search = search;
  self->inverts = g_regex_match_simple ("^\\s*Google SketchUp\\s*($|[1-6]\\.|7\\.0)|Illusoft|"
                                        "MeshLab|FBX COLLADA|MicroStation",
                                        xml_get_text (xml_find (root, "authoring_tool")), 0, 0);
}

void
collada_context_clear (ColladaContext *self)
{
  g_hash_table_unref (self->images);
}

/* Reads a <color> or a <float>, in place or through a parameter. Returns whether there is one. */
static gboolean
read_term (const Effect *self, const char *name, float *numbers, guint count)
{
  xmlNode *term = xml_find (self->technique, name);
  xmlNode *use = xml_find (term, "param");
  xmlNode *value = xml_find (term, count > 1 ? "color" : "float");
  double parsed[4];
  guint n_parsed;

  if (value == NULL && use != NULL) {
    value = xml_find (g_hash_table_lookup (self->parameters, xml_get_attribute (use, "ref")),
                      count > 1 ? "float4" : "float");
  }
  n_parsed = parse_numbers (xml_get_text (value), parsed, count);
  for (guint i = 0; i < n_parsed; i++)
    numbers[i] = (float) parsed[i];
  return n_parsed > 0;
}

static const char *
get_sampler_name (const Effect *self, const char *term)
{
  return xml_get_attribute (xml_find (xml_find (self->technique, term), "texture"), "texture");
}

static char *
follow_parameter (xmlNode *parameter)
{
  xmlNode *instance = xml_find (parameter, "instance_image");
  xmlNode *source = xml_find (parameter, "source");

  if (instance != NULL)
    return g_strdup (xml_get_link (instance, "url"));
  return g_strstrip (
      g_strdup (xml_get_text (source != NULL ? source : xml_find (parameter, "init_from"))));
}

/* Any step on the way may be left out. */
static const char *
find_image_reference (const Effect *self, const char *term)
{
  g_autofree char *name = g_strdup (get_sampler_name (self, term));
  xmlNode *source, *reference;

  if (name[0] == '\0')
    return "";
  for (guint hop = 0; hop < MAX_IMAGE_HOPS && g_hash_table_contains (self->parameters, name);
       hop++) {
    xmlNode *parameter = g_hash_table_lookup (self->parameters, name);

    g_free (name);
    name = follow_parameter (parameter);
  }
  source = xml_find (g_hash_table_lookup (self->context->images, name), "init_from");
  reference = xml_find (source, "ref");
  return xml_get_text (reference != NULL ? reference : source);
}

static void
read_transparency (const Effect *self, InlayLook *look)
{
  const char *mode = xml_get_attribute (xml_find (self->technique, "transparent"), "opaque");
  const gboolean states_mode = mode[0] != '\0';
  const gboolean zero_is_opaque = g_str_has_suffix (mode, "_ZERO");
  float color[4] = { 1, 1, 1, 1 }, amount = 1;

  if (read_term (self, "transparency", &amount, 1) && self->context->inverts && !states_mode)
    amount = 1 - amount;
  read_term (self, "transparent", color, 4);

  look->mask_is_alpha = !g_str_has_prefix (mode, "RGB");
  amount *= look->mask_is_alpha
                ? color[3]
                : 0.212671f * color[0] + 0.715160f * color[1] + 0.072169f * color[2];
  look->opacity = zero_is_opaque ? 1 - amount : amount;
  look->masked_opacity = zero_is_opaque ? 1 : 0;

  /* Other exporters invert it too. Only a file that states its mode is believed to be invisible. */
  if (look->opacity <= 0 && !states_mode)
    look->opacity = 1;
}

/* The repeats and offsets are Maya's extension, which other exporters write too. */
static void
read_placement (const Effect *self, InlayLook *look)
{
  xmlNode *diffuse = xml_find (self->technique, "diffuse");
  xmlNode *sampler = g_hash_table_lookup (self->parameters, get_sampler_name (self, "diffuse"));
  const char *wrap = xml_get_text (xml_find (sampler, "wrap_s"));

  if (strstr (wrap, "MIRROR") != NULL)
    look->wrap = INLAY_LOOK_WRAP_MIRROR;
  else if (strstr (wrap, "CLAMP") && strstr (xml_get_text (xml_find (sampler, "wrap_t")), "CLAMP"))
    look->wrap = INLAY_LOOK_WRAP_CLAMP;

  for (guint i = 0; i < 2; i++) {
    double scale = 1, offset = 0;

    parse_numbers (xml_get_text (xml_find (diffuse, i == 0 ? "repeatU" : "repeatV")), &scale, 1);
    parse_numbers (xml_get_text (xml_find (diffuse, i == 0 ? "offsetU" : "offsetV")), &offset, 1);
    look->uv_scale[i] = (float) scale;
    look->uv_offset[i] = (float) offset;
  }
}

void
collada_read_effect (const ColladaContext *context, xmlNode *effect, InlayLook *look)
{
  g_autoptr (GHashTable) parameters = xml_index (effect, "newparam", "sid");
  const Effect self = { context, xml_find (effect, "profile_COMMON"), parameters };
  ClassicShading shading = {
    .color_reference = find_image_reference (&self, "diffuse"),
    .emission_reference = find_image_reference (&self, "emission"),
    .opacity_reference = find_image_reference (&self, "transparent"),
  };

  if (self.technique == NULL)
    return;

  if (xml_find (self.technique, "constant") != NULL)
    memset (look->color, 0, sizeof look->color);
  read_term (&self, "diffuse", look->color, 3);
  read_term (&self, "emission", look->emission, 3);
  if (xml_find (self.technique, "lambert") == NULL)
    read_term (&self, "specular", shading.specular, 3);
  read_term (&self, "shininess", &shading.exponent, 1);
  look_apply_classic (look, &shading, context->search);
  read_transparency (&self, look);
  read_placement (&self, look);
}
