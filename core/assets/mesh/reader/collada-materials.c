#include "core/assets/mesh/reader/collada.h"

#include "core/assets/mesh/reader/collada-look.h"

/* Assimp gives unbound triangles the material whose id sorts first. */
#define STAND_IN_ID "!"

/* Leaves only what Assimp needs to tell materials apart. */
static void
make_hollow (xmlNode *material, guint index)
{
  char name[16];

  g_snprintf (name, sizeof name, "%u", index);
  xml_set_attribute (material, "name", name);
  xml_remove_all (material, "instance_effect");
  xml_set_attribute (xml_add_child (material, "instance_effect"), "url", "#" STAND_IN_ID);
}

static void
add_stand_in (xmlNode *root, guint index)
{
  xmlNode *effect = xml_add_child (xml_add_child (root, "library_effects"), "effect");
  xmlNode *material = xml_add_child (xml_add_child (root, "library_materials"), "material");

  xml_set_attribute (effect, "id", STAND_IN_ID);
  xml_set_attribute (material, "id", STAND_IN_ID);
  make_hollow (material, index);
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

static Part
read_material (const ColladaLibrary *library, xmlNode *material, const char *name,
               FileSearch *search)
{
  xmlNode *instance = xml_find (material, "instance_effect");
  Part part = part_new (name);
  g_auto (ColladaEffect) effect;

  collada_effect_init (&effect, library,
                       g_hash_table_lookup (library->effects, xml_get_link (instance, "url")),
                       instance);
  collada_read_look (&effect, search, &part.look);
  return part;
}

GArray *
collada_take_materials (xmlNode *root, FileSearch *search)
{
  g_autoptr (PartNames) names = part_names_new ();
  g_autoptr (GPtrArray) materials = xml_find_all (root, "material");
  g_auto (ColladaLibrary) library;
  GArray *parts = g_array_new (FALSE, FALSE, sizeof (Part));

  collada_library_init (&library, root);
  g_array_set_size (parts, materials->len + 1);
  for (guint i = 0; i < materials->len; i++) {
    const char *name = collada_name_part (names, materials->pdata[i]);

    g_array_index (parts, Part, i) = read_material (&library, materials->pdata[i], name, search);
    make_hollow (materials->pdata[i], i);
  }
  xml_remove_all (root, "library_effects");
  xml_remove_all (root, "library_images");

  g_array_index (parts, Part, materials->len) = part_new ("");
  add_stand_in (root, materials->len);
  separate_bindings (root);
  return parts;
}
