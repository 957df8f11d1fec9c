#include "core/assets/mesh/reader/collada.h"

/* Assimp gives unbound triangles the material whose id sorts first. */
#define STAND_IN_ID "!"

/* Puts a copy of each parameter's value where it is used, since Assimp reads a <param> as zero. */
static void
substitute_parameters (xmlNode *effect)
{
  g_autoptr (GHashTable) declared = xml_index (effect, "newparam", "sid");
  g_autoptr (GPtrArray) uses = xml_find_all (xml_find (effect, "profile_COMMON"), "param");

  for (guint i = 0; i < uses->len; i++) {
    xmlNode *use = g_ptr_array_index (uses, i);
    xmlNode *parameter = g_hash_table_lookup (declared, xml_get_attribute (use, "ref"));
    xmlNode *number = xml_find (parameter, "float");
    xmlNode *color = xml_find (parameter, "float4");

    if (number != NULL || color != NULL) {
      xmlNodeSetName (use, BAD_CAST (number != NULL ? "float" : "color"));
      xmlNodeAddContent (use, BAD_CAST xml_get_text (number != NULL ? number : color));
    }
  }
}

/* Whether the exporter took <transparency> at its word, when by the standard it means opacity. */
static gboolean
tool_inverts (const char *tool)
{
  return g_regex_match_simple ("^\\s*Google SketchUp\\s*($|[1-6]\\.|7\\.0)|Illusoft|MeshLab|"
                               "FBX COLLADA|MicroStation",
                               tool, 0, 0);
}

static void
read_transparency (ColladaMaterial *self, xmlNode *effect, gboolean inverted)
{
  xmlNode *profile = xml_find (effect, "profile_COMMON");
  xmlNode *transparent = xml_find (profile, "transparent");
  xmlNode *factor = xml_find (xml_find (profile, "transparency"), "float");
  const char *mode = xml_get_attribute (transparent, "opaque");
  const gboolean states_mode = mode[0] != '\0';
  const gboolean zero_is_opaque = g_str_has_suffix (mode, "_ZERO");
  double color[4] = { 1, 1, 1, 1 }, amount = 1;

  parse_numbers (xml_get_text (xml_find (transparent, "color")), color, 4);
  parse_numbers (xml_get_text (factor), &amount, 1);
  if (inverted && factor != NULL && !states_mode)
    amount = 1 - amount;

  self->mask_is_alpha = !g_str_has_prefix (mode, "RGB");
  amount *= self->mask_is_alpha ? color[3]
                                : 0.212671 * color[0] + 0.715160 * color[1] + 0.072169 * color[2];
  self->opacity = (float) (zero_is_opaque ? 1 - amount : amount);
  self->masked_opacity = zero_is_opaque ? 1 : 0;

  /* Other exporters invert it too. Only a file that states its mode is believed to be invisible. */
  if (self->opacity <= 0 && !states_mode)
    self->opacity = 1;
}

static void
name_by_index (xmlNode *material, guint index)
{
  char name[16];

  g_snprintf (name, sizeof name, "%u", index);
  xml_set_attribute (material, "name", name);
}

static void
add_stand_in (xmlNode *root)
{
  xmlNode *effect = xml_add_child (xml_add_child (root, "library_effects"), "effect");
  xmlNode *material = xml_add_child (xml_add_child (root, "library_materials"), "material");

  xml_set_attribute (effect, "id", STAND_IN_ID);
  xml_set_attribute (material, "id", STAND_IN_ID);
  xml_set_attribute (xml_add_child (material, "instance_effect"), "url", "#" STAND_IN_ID);
  name_by_index (material, 0);
}

static char *
describe_bindings (xmlNode *instance, const GPtrArray *bindings)
{
  GString *text = g_string_new (xml_get_link (instance, "url"));

  for (guint i = 0; i < bindings->len; i++) {
    g_string_append_printf (text, "\n%s\n%s", xml_get_attribute (bindings->pdata[i], "symbol"),
                            xml_get_link (bindings->pdata[i], "target"));
  }
  return g_string_free (text, FALSE);
}

/* Points @binding at the copy of its material that belongs to @variant. */
static void
bind_copy (xmlNode *binding, guint variant, GHashTable *materials)
{
  xmlNode *material = g_hash_table_lookup (materials, xml_get_link (binding, "target"));
  g_autofree char *url = g_strdup_printf ("#~%u %s", variant, xml_get_link (binding, "target"));

  if (material != NULL && !g_hash_table_contains (materials, url + 1)) {
    xmlNode *copy = xmlAddChild (material->parent, xmlDocCopyNode (material, material->doc, 1));

    xml_set_attribute (copy, "id", url + 1);
    g_hash_table_insert (materials, (gpointer) xml_get_attribute (copy, "id"), copy);
  }
  xml_set_attribute (binding, "target", url);
}

/* When two instances of a geometry share some of their materials but not all, Assimp gives the
 * second the wrong triangles. So each set of bindings gets copies of its own, which keep their
 * names. */
static void
separate_bindings (xmlNode *root)
{
  g_autoptr (GHashTable) materials = xml_index (root, "material", "id");
  g_autoptr (GHashTable) variants = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) instances = xml_find_all (root, "instance_geometry");

  for (guint i = 0; i < instances->len; i++) {
    g_autoptr (GPtrArray) bindings = xml_find_all (instances->pdata[i], "instance_material");
    g_autofree char *key = describe_bindings (instances->pdata[i], bindings);
    guint variant = GPOINTER_TO_UINT (g_hash_table_lookup (variants, key));

    if (variant == 0) {
      variant = g_hash_table_size (variants) + 1;
      g_hash_table_insert (variants, g_steal_pointer (&key), GUINT_TO_POINTER (variant));
    }
    for (guint j = 0; bindings->len > 1 && j < bindings->len; j++)
      bind_copy (bindings->pdata[j], variant, materials);
  }
}

GArray *
collada_prepare_materials (xmlNode *root)
{
  g_autoptr (GHashTable) effects = xml_index (root, "effect", "id");
  g_autoptr (GPtrArray) elements = xml_find_all (root, "material");
  const gboolean inverted = tool_inverts (xml_get_text (xml_find (root, "authoring_tool")));
  GArray *materials = g_array_new (FALSE, TRUE, sizeof (ColladaMaterial));

  g_array_set_size (materials, elements->len + 1);
  for (guint i = 0; i < elements->len; i++) {
    xmlNode *element = g_ptr_array_index (elements, i);
    xmlNode *effect =
        g_hash_table_lookup (effects, xml_get_link (xml_find (element, "instance_effect"), "url"));
    ColladaMaterial *material = &g_array_index (materials, ColladaMaterial, i + 1);
    const char *name = xml_get_attribute (element, "name");

    material->name = g_strdup (name[0] != '\0' ? name : xml_get_attribute (element, "id"));
    substitute_parameters (effect);
    read_transparency (material, effect, inverted);
    name_by_index (element, i + 1);
    /* Assimp would drop a material whose effect is in another file, and its name with it. */
    if (effect == NULL)
      xml_set_attribute (xml_add_child (element, "instance_effect"), "url", "#" STAND_IN_ID);
  }
  add_stand_in (root);
  separate_bindings (root);
  return materials;
}
