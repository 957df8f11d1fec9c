#include "core/scene/object-settings.h"

InlayMesh *
inlay_object_settings_get_mesh (const InlayObjectSettings *self, const InlayDocument *document,
                                InlayAssets *assets, GError **error)
{
  g_autofree char *path = g_strv_contains (inlay_mesh_get_built_in_names (), self->mesh)
                              ? g_strdup (self->mesh)
                              : inlay_document_resolve_path (document, self->mesh);

  return inlay_assets_get_mesh (assets, path, &self->mesh_options, error);
}

static int
compare_parts (gconstpointer a, gconstpointer b)
{
  return strcmp (((const InlayMaterialBinding *) a)->part,
                 ((const InlayMaterialBinding *) b)->part);
}

/* Bindings are read from a map, and so are in order of part. */
static const char *
find_exactly (GArray *bindings, const char *part)
{
  guint index;

  return g_array_binary_search (bindings, &(InlayMaterialBinding){ .part = part }, compare_parts,
                                &index)
             ? g_array_index (bindings, InlayMaterialBinding, index).material
             : NULL;
}

const char *
inlay_object_settings_find_binding (const InlayObjectSettings *self, const char *part)
{
  if (self->bindings == NULL)
    return NULL;

  const char *mark = g_strrstr (part, " #");
  const gboolean is_numbered =
      mark != NULL && g_ascii_string_to_unsigned (mark + 2, 10, 2, G_MAXUINT, NULL, NULL);
  g_autofree char *stem = is_numbered ? g_strndup (part, mark - part) : NULL;

  return find_exactly (self->bindings, part) ?: find_exactly (self->bindings, stem ?: part);
}
