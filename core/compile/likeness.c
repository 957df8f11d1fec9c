#include "core/compile/state.h"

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

static InlayLikeness
compare_passes (const GArray *a, const GArray *b)
{
  InlayLikeness likeness = a->len == b->len ? INLAY_EQUAL : INLAY_DIFFERENT;

  for (guint i = 0; i < a->len && likeness != INLAY_DIFFERENT; i++) {
    const InlayPass *first = &g_array_index (a, InlayPass, i);
    const InlayPass *second = &g_array_index (b, InlayPass, i);
    const InlayLikeness programs = inlay_program_compare (first->source, second->source);

    likeness = MIN (likeness, programs);
    if (!same_items (&first->state, 1, &second->state, 1, sizeof (InlayState)))
      likeness = MIN (likeness, INLAY_SIMILAR);
  }
  return likeness;
}

gboolean
inlay_compare_materials (const InlayDocument *document_a, const InlayNode *material_a,
                         const InlayDocument *document_b, const InlayNode *material_b,
                         InlayAssets *assets, InlayLikeness *likeness, GError **error)
{
  g_autoptr (GArray) a =
      inlay_compile_passes (document_a, material_a, assets, INLAY_COMPILE_SHARED, error);
  g_autoptr (GArray) b = a == NULL ? NULL
                                   : inlay_compile_passes (document_b, material_b, assets,
                                                           INLAY_COMPILE_SHARED, error);

  if (b == NULL)
    return FALSE;
  *likeness = compare_passes (a, b);
  return TRUE;
}
