#include "ui/placing/transplant.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

#include "core/graph/commands.h"
#include "core/graph/fragment.h"
#include "core/graph/parameter-commands.h"
#include "core/placing/placing.h"
#include "ui/common/quantity.h"
#include "ui/placing/stack-edits.h"
#include "ui/session/edits.h"

/* A decal keeps its own size if that is between these shares of the object's diagonal. */
#define SMALLEST_SHARE 0.1
#define LARGEST_SHARE 0.7
#define USUAL_SHARE 0.28

/* NULL unless a decal is linked there. */
static const InlayNode *
find_decal (const InlayDocument *document, const InlayNode *node, const char *input)
{
  const InlayValue *link = node != NULL ? inlay_node_get_input (node, input) : NULL;
  const InlayNode *found = link != NULL && link->kind == INLAY_VALUE_LINK
                               ? inlay_document_find_node (document, link->text)
                               : NULL;

  return inlay_node_is_decal (found) ? found : NULL;
}

static gboolean
read_size (const InlayDocument *document, const char *name, InlaySource *size)
{
  const InlayNode *node = inlay_document_find_node (document, name);
  const InlayNodeType *type = inlay_node_get_node_type (node);

  if (type == NULL || type->form == INLAY_FORM_NONE || type->form == INLAY_FORM_UV)
    return FALSE;
  inlay_document_resolve_input (document, node, inlay_node_type_find_input (type, "size"), size);
  return size->kind == INLAY_SOURCE_VALUE;
}

static void
place_space (InlayDocument *document, const char *name, InlayMesh *mesh,
             const InlaySurfacePoint *point)
{
  const InlayNode *node = inlay_document_find_node (document, name);
  const InlayForm form = inlay_node_get_node_type (node)->form;
  vec3 facing;

  if (form == INLAY_FORM_STICKER)
    return;
  /* Its own mesh may have had nothing behind the surface, but this one may. A box is for all sides.
   */
  if (form != INLAY_FORM_BOX)
    inlay_document_set_input (document, name, "first_surface", inlay_value_boolean (TRUE));
  inlay_vec_store (inlay_surface_point_get_facing (point), facing);
  if (!inlay_form_has_axis (form))
    inlay_put_on_surface (document, name, point->position, facing, point->object_size);
  else if (!inlay_space_fit (document, node, mesh, point->position))
    inlay_space_move (document, node, mesh, point->position);
}

/* Moves stickers together, so that several keep their arrangement. Each finds the surface itself.
 */
static void
place_stickers (InlayDocument *document, const GList *names, const InlaySurfacePoint *point,
                double scale)
{
  g_autoptr (GArray) placings = g_array_new (FALSE, FALSE, sizeof (InlayPlacing));
  g_autoptr (GPtrArray) stickers = g_ptr_array_new ();
  InlayVec sum = inlay_vec (0, 0, 0);
  InlayPlacing placing;

  for (const GList *link = names; link != NULL; link = link->next) {
    if (inlay_placing_read (&placing, document, inlay_document_find_node (document, link->data)) &&
        placing.form == INLAY_FORM_STICKER) {
      g_array_append_val (placings, placing);
      g_ptr_array_add (stickers, link->data);
      sum = inlay_vec_mad (placing.origin, 1, sum);
    }
  }
  for (guint i = 0; i < stickers->len; i++) {
    const InlayVec offset =
        inlay_vec_mad (sum, -1.0 / stickers->len, g_array_index (placings, InlayPlacing, i).origin);
    vec3 origin;

    inlay_vec_store (inlay_vec_mad (offset, scale, inlay_vec_load (point->position)), origin);
    inlay_put_on_surface (document, stickers->pdata[i], origin, point->normal, point->object_size);
  }
}

static void
place_spaces (InlayDocument *document, const GList *names, InlayMesh *mesh,
              const InlaySurfacePoint *point)
{
  double largest = G_MINFLOAT;
  InlaySource size;

  for (const GList *link = names; link != NULL; link = link->next)
    if (read_size (document, link->data, &size))
      largest = MAX (largest, MAX (size.numbers[0], size.numbers[1]));

  const double share = largest / point->object_size;
  const double scale = share < SMALLEST_SHARE || share > LARGEST_SHARE ? USUAL_SHARE / share : 1;

  for (const GList *link = names; link != NULL; link = link->next) {
    if (!read_size (document, link->data, &size))
      continue;
    for (guint i = 0; i < 2; i++)
      size.numbers[i] = inlay_quantity_round (size.numbers[i] * scale, point->object_size * 1e-4);
    if (scale != 1) {
      inlay_document_set_input (document, link->data, "size",
                                inlay_value_numbers (size.numbers, 2));
      inlay_document_set_input (document, link->data, "depth", (InlayValue){ 0 });
    }
    place_space (document, link->data, mesh, point);
  }
  place_stickers (document, names, point, scale);
}

/* Or else two copies of a decal would share their words and colours. */
static void
keep_parameters_apart (InlayDocument *fragment, const InlayDocument *document)
{
  for (guint i = 0; i < inlay_document_get_n_parameters (document); i++) {
    const char *taken = inlay_document_get_parameter (document, i).name;

    for (guint number = 2; inlay_document_find_parameter (fragment, taken, NULL); number++) {
      g_autofree char *name = g_strdup_printf ("%s_%u", taken, number);

      if (!inlay_document_find_parameter (document, name, NULL) &&
          !inlay_document_find_parameter (fragment, name, NULL) &&
          !inlay_document_rename_parameter (fragment, taken, name, NULL))
        break;
    }
  }
}

static const InlayNode *
find_top (const InlayDocument *source)
{
  return find_decal (source, inlay_document_get_first_material (source), "reflectance");
}

gboolean
inlay_can_transplant (const InlayDocument *source, GError **error)
{
  if (find_top (source) != NULL)
    return TRUE;
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                       _ ("This one is part of its own material. Open it in a tab instead."));
  return FALSE;
}

const char *
inlay_transplant_decals (InlayDocument *document, const char *material, const InlayDocument *source,
                         InlayMesh *mesh, const InlaySurfacePoint *point, GError **error)
{
  const InlayNode *top = find_top (source);
  const InlayNode *bottom = top;

  /* Counted, in case the links make a cycle. */
  for (guint n = inlay_document_get_n_nodes (source);
       n > 0 && find_decal (source, bottom, "base_reflectance") != NULL; n--)
    bottom = find_decal (source, bottom, "base_reflectance");

  g_autoptr (GPtrArray) names = inlay_document_list_upstream (source, top, bottom);
  g_autoptr (InlayDocument) fragment =
      inlay_document_extract (source, (const char *const *) names->pdata);
  const InlayValue base =
      *inlay_node_get_input (inlay_document_find_node (document, material), "reflectance");

  keep_parameters_apart (fragment, document);
  inlay_document_begin_group (document);

  g_autoptr (GHashTable) copies = inlay_document_merge (document, fragment, error);
  const char *new_top =
      copies != NULL ? g_hash_table_lookup (copies, inlay_node_get_name (top)) : NULL;

  if (new_top != NULL) {
    g_autoptr (GList) added = g_hash_table_get_values (copies);

    inlay_document_set_input (document, g_hash_table_lookup (copies, inlay_node_get_name (bottom)),
                              "base_reflectance", base);
    inlay_document_set_input (document, material, "reflectance", inlay_value_link (new_top, NULL));
    if (point != NULL)
      place_spaces (document, added, mesh, point);
  }
  inlay_document_end_group (document);
  return new_top;
}

const char *
inlay_transplant_base (InlayDocument *document, const char *material, const InlayDocument *source,
                       GError **error)
{
  const InlayNode *donor = inlay_document_get_first_material (source);
  const char *surface = inlay_node_get_input (donor, "reflectance")->text;
  g_autoptr (InlayDocument) trial = inlay_document_copy (document);
  const gboolean keeps_spare_groups = inlay_document_remove_unused_groups (trial) > 0;

  inlay_document_begin_group (document);

  g_autoptr (GHashTable) copies = inlay_document_merge (document, source, error);

  if (copies != NULL)
    inlay_stack_set_base (document, material,
                          g_hash_table_lookup (copies, inlay_node_get_name (donor)));
  /* Or else each material that is tried would stay in the file. */
  if (!keeps_spare_groups)
    inlay_document_remove_unused_groups (document);
  inlay_document_end_group (document);
  return copies != NULL ? g_hash_table_lookup (copies, surface) : NULL;
}
