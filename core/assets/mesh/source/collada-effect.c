#include "core/assets/mesh/source/collada-effect.h"

/* A texture names a sampler, which names a surface, which names an image. */
#define MAX_IMAGE_HOPS 4

void
collada_library_init (ColladaLibrary *self, xmlNode *root)
{
  self->effects = xml_index (root, "effect", "id");
  self->images = xml_index (root, "image", "id");
  self->tool = xml_get_text (xml_find (root, "authoring_tool"));
  self->inverts = g_regex_match_simple ("^\\s*Google\\s+SketchUp\\s*($|[1-6]\\.|7\\.0)|Illusoft|"
                                        "MeshLab|FBX\\s+COLLADA|MicroStation",
                                        self->tool, 0, 0);
}

void
collada_library_clear (ColladaLibrary *self)
{
  g_hash_table_unref (self->effects);
  g_hash_table_unref (self->images);
}

const char *
collada_name_part (PartNames *names, xmlNode *material)
{
  const char *name = xml_get_attribute (material, "name");

  return part_names_take (names, name[0] != '\0' ? name : xml_get_attribute (material, "id"));
}

void
collada_effect_init (ColladaEffect *self, const ColladaLibrary *library, xmlNode *element,
                     xmlNode *instance)
{
  g_autoptr (GPtrArray) settings = xml_find_all (instance, "setparam");

  *self = (ColladaEffect){ library, element, xml_find (element, "profile_COMMON"),
                           xml_index (element, "newparam", "sid") };
  for (guint i = 0; i < settings->len; i++)
    g_hash_table_insert (self->parameters, (gpointer) xml_get_attribute (settings->pdata[i], "ref"),
                         settings->pdata[i]);
}

void
collada_effect_clear (ColladaEffect *self)
{
  g_hash_table_unref (self->parameters);
}

static xmlNode *
find_numbers (xmlNode *holder)
{
  for (xmlNode *child = xmlFirstElementChild (holder); child != NULL;
       child = xmlNextElementSibling (child)) {
    if (g_str_equal (child->name, "color") || g_str_has_prefix ((char *) child->name, "float"))
      return child;
  }
  return NULL;
}

static void
read_numbers (const ColladaEffect *self, ColladaTerm *term)
{
  xmlNode *use = xml_find (term->element, "param");

  term->value = find_numbers (term->element);
  if (term->value == NULL && use != NULL)
    term->value =
        find_numbers (g_hash_table_lookup (self->parameters, xml_get_attribute (use, "ref")));
  term->n_numbers = parse_numbers (xml_get_text (term->value), term->numbers, 4);
}

static char *
follow_parameter (xmlNode *parameter)
{
  xmlNode *instance =
      xml_find (parameter, "instance_image") ?: xml_find (parameter, "sampler_image");
  xmlNode *source = xml_find (parameter, "source") ?: xml_find (parameter, "init_from");

  if (instance != NULL)
    return g_strdup (xml_get_link (instance, "url"));
  return g_strstrip (g_strdup (xml_get_text (source)));
}

/* Any step on the way may be left out. */
static xmlNode *
find_image (const ColladaEffect *self, const char *sampler)
{
  g_autofree char *name = g_strdup (sampler);

  for (guint hop = 0; hop < MAX_IMAGE_HOPS && g_hash_table_contains (self->parameters, name);
       hop++) {
    xmlNode *parameter = g_hash_table_lookup (self->parameters, name);

    g_free (name);
    name = follow_parameter (parameter);
  }
  return g_hash_table_lookup (self->library->images, name);
}

static void
read_texture (const ColladaEffect *self, ColladaTerm *term)
{
  const char *name = xml_get_attribute (term->texture, "texture");
  xmlNode *sampler = g_hash_table_lookup (self->parameters, name);
  xmlNode *source;

  term->image = term->texture != NULL ? find_image (self, name) : NULL;
  source = xml_find (term->image, "init_from");
  term->reference = xml_get_text (xml_find (source, "ref") ?: source);
  for (guint i = 0; i < 2; i++) {
    term->wraps[i] = xml_get_text (xml_find (sampler, i == 0 ? "wrap_s" : "wrap_t"));
    parse_numbers (xml_get_text (xml_find (term->element, i == 0 ? "repeatU" : "repeatV")),
                   &term->uv_scale[i], 1);
    parse_numbers (xml_get_text (xml_find (term->element, i == 0 ? "offsetU" : "offsetV")),
                   &term->uv_offset[i], 1);
  }
}

ColladaTerm
collada_effect_get_term (const ColladaEffect *self, const char *name)
{
  /* Bump is an extra, which may stand outside the profile. */
  xmlNode *element = xml_find (g_str_equal (name, "bump") ? self->element : self->profile, name);
  ColladaTerm term = { element, .numbers = { 1, 1, 1, 1 }, .texture = xml_find (element, "texture"),
                       .uv_scale = { 1, 1 } };

  read_numbers (self, &term);
  read_texture (self, &term);
  return term;
}

const char *
collada_effect_get_opaque_mode (const ColladaEffect *self)
{
  return xml_get_attribute (xml_find (self->profile, "transparent"), "opaque");
}

/* The same exporters' later versions state the mode, and are right. */
gboolean
collada_effect_is_inverted (const ColladaEffect *self)
{
  return self->library->inverts && collada_effect_get_opaque_mode (self)[0] == '\0' &&
         collada_effect_get_term (self, "transparency").n_numbers > 0;
}
