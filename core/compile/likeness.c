#include "core/compile/compile.h"

static gboolean
same_items (gconstpointer a, guint n_a, gconstpointer b, guint n_b, gsize size)
{
  return n_a == n_b && (n_a == 0 || memcmp (a, b, n_a * size) == 0);
}

InlayLikeness
inlay_program_compare (const InlayProgram *a, const InlayProgram *b)
{
  if (!same_items (a->instructions, a->n_instructions, b->instructions, b->n_instructions,
                   sizeof *a->instructions))
    return INLAY_DIFFERENT;
  if (same_items (a->table, a->n_rows, b->table, b->n_rows, sizeof *a->table) &&
      same_items (a->textures, a->n_textures, b->textures, b->n_textures, sizeof (gpointer)))
    return INLAY_EQUAL;
  return INLAY_SIMILAR;
}

gboolean
inlay_compare_materials (const InlayDocument *document_a, const InlayNode *material_a,
                         const InlayDocument *document_b, const InlayNode *material_b,
                         InlayAssets *assets, InlayLikeness *likeness, GError **error)
{
  g_autoptr (InlayProgram) a =
      inlay_compile_material (document_a, material_a, assets, INLAY_COMPILE_SHARED, error);
  g_autoptr (InlayProgram) b = a == NULL ? NULL
                                         : inlay_compile_material (document_b, material_b, assets,
                                                                   INLAY_COMPILE_SHARED, error);

  if (b == NULL)
    return FALSE;
  *likeness = inlay_program_compare (a, b);
  return TRUE;
}
