#include "ui/placing/projection.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

#include "core/graph/commands.h"
#include "core/placing/placing.h"
#include "ui/common/quantity.h"
#include "ui/placing/stack.h"

/* A fitted axis is never quite what the eye took for upright. Degrees. */
#define SNAP_TO_AXIS 12
/* Tiles, turns and outer decals, between a decal and its projection. */
#define MAX_DERIVATIONS 16

typedef struct {
  InlayDocument *document;
  InlayMesh *mesh;
  /* The new space. */
  const char *name;
  InlayForm form;
  /* The old one's. */
  InlaySpaceHandles handles;
} Change;

static const InlayNode *
find_space_input (const InlayDocument *document, const InlayNode *node)
{
  const InlayNodeType *type = inlay_node_get_node_type (node);

  for (guint i = 0; i < type->n_inputs; i++)
    if (type->inputs[i].type == INLAY_DATA_SPACE)
      return inlay_node_get_feeder (document, node, type->inputs[i].name);
  return NULL;
}

static const InlayNode *
find_own_space (const InlayDocument *document, const InlayNode *node)
{
  for (guint i = 0; i < MAX_DERIVATIONS; i++) {
    if (node == NULL || inlay_node_get_node_type (node) == NULL || inlay_node_is_material (node))
      break;
    if (inlay_node_get_node_type (node)->form != INLAY_FORM_NONE)
      return node;
    node = find_space_input (document, node);
  }
  return NULL;
}

static gboolean
inherits_space (const InlayNode *node)
{
  return inlay_node_is_decal (node) &&
         inlay_node_get_input (node, "decal_texture_space")->kind == INLAY_VALUE_UNSET;
}

const InlayNode *
inlay_find_placing_space (const InlayDocument *document, const InlayNode *node)
{
  g_autoptr (GArray) rows = inherits_space (node) ? inlay_stack_list (document) : NULL;

  for (guint i = 0; i < MAX_DERIVATIONS && inherits_space (node); i++) {
    const InlayStackRow *row = inlay_stack_find (rows, inlay_node_get_name (node));

    node = row != NULL ? inlay_document_find_node (document, row->parent) : NULL;
  }
  return find_own_space (document, node);
}

void
inlay_set_tidy_numbers (InlayDocument *document, const char *node, const char *input,
                        const double *numbers, guint count)
{
  double largest = 1e-9, tidy[3];

  for (guint i = 0; i < count; i++)
    largest = MAX (largest, fabs (numbers[i]));
  for (guint i = 0; i < count; i++)
    tidy[i] = inlay_quantity_round (numbers[i], largest * 1e-4);
  inlay_document_set_input (document, node, input, inlay_value_numbers (tidy, count));
}

static const InlayNode *
get_node (const Change *self)
{
  return inlay_document_find_node (self->document, self->name);
}

static gboolean
has_input (const Change *self, const char *input)
{
  return inlay_node_type_find_input (inlay_node_get_node_type (get_node (self)), input) >= 0;
}

static void
offer_vector (const Change *self, const char *input, InlayVec vector)
{
  if (has_input (self, input))
    inlay_set_tidy_numbers (self->document, self->name, input, vector.at, 3);
}

static void
offer_value (const Change *self, const char *input, InlayValue value)
{
  if (has_input (self, input))
    inlay_document_set_input (self->document, self->name, input, value);
}

/* A size as written keeps its parameter and its mirroring; but inside a tube, that only undoes the
 * projection's own. */
static void
carry_size (const Change *self, const char *old)
{
  const InlayNode *node = inlay_document_find_node (self->document, old);
  const InlayValue written = *inlay_node_get_input (node, "size");

  if (self->form == INLAY_FORM_UV)
    offer_value (self, "scale", inlay_value_numbers ((double[]){ 0.25, 0.25 }, 2));
  else if (written.kind != INLAY_VALUE_UNSET &&
           g_strcmp0 (inlay_node_get_input (node, "sides")->text, "back") != 0)
    offer_value (self, "size", written);
  else
    inlay_set_tidy_numbers (self->document, self->name, "size",
                            (double[]){ self->handles.size[0], self->handles.size[1] }, 2);
}

static InlayVec
choose_origin (const Change *self)
{
  const InlayVec center = inlay_vec_load (self->handles.center);

  if (self->form == INLAY_FORM_CAMERA)
    return inlay_vec_mad (inlay_vec_load (self->handles.normal),
                          2 * inlay_mesh_get_size (self->mesh), center);
  if (self->form == INLAY_FORM_SPHERE)
    return inlay_vec_scale (
        inlay_vec_mad (inlay_vec_load (self->mesh->low), 1, inlay_vec_load (self->mesh->high)),
        0.5);
  return center;
}

static gboolean
put_in_place (const Change *self)
{
  const float *center = self->handles.center;

  offer_vector (self, "origin", choose_origin (self));
  offer_vector (self, "target", inlay_vec_load (center));
  offer_vector (self, "normal", inlay_vec_load (self->handles.normal));
  offer_vector (self, "up", inlay_vec_load (self->handles.up));
  if (inlay_form_has_axis (self->form))
    return inlay_space_fit (self->document, get_node (self), self->mesh, center);
  if (self->form == INLAY_FORM_SPHERE || self->form == INLAY_FORM_UV)
    inlay_space_move (self->document, get_node (self), self->mesh, center);
  return TRUE;
}

static gboolean
match_size_and_turn (const Change *self)
{
  const InlayVec up = inlay_vec_load (self->handles.up);
  InlaySpaceHandles now;

  if (!inlay_space_get_handles (self->document, get_node (self), self->mesh, &now))
    return FALSE;

  const double turn = atan2 (-inlay_vec_dot (up, inlay_vec_load (now.right)),
                             inlay_vec_dot (up, inlay_vec_load (now.up))) *
                      180 / G_PI;
  const double slant = remainder (turn, 90);
  const double wanted = fabs (slant) < SNAP_TO_AXIS ? turn - slant : turn;

  if (self->form == INLAY_FORM_UV)
    inlay_space_scale (self->document, get_node (self), self->handles.size[0] / now.size[0],
                       self->handles.size[1] / now.size[1]);
  else if (inlay_form_has_axis (self->form) && wanted != 0)
    inlay_space_turn (self->document, get_node (self), wanted);
  return TRUE;
}

/* All but its position in the graph, where a taller card would cover the next. */
static void
take_over (const Change *self, const char *old)
{
  InlayDocument *document = self->document;

  for (guint i = 0; i < inlay_document_get_n_nodes (document); i++) {
    for (guint j = 0; j < inlay_node_get_n_set_inputs (inlay_document_get_node (document, i));
         j++) {
      const InlayNode *user = inlay_document_get_node (document, i);
      const char *input;
      const InlayValue *value = inlay_node_get_set_input (user, j, &input);

      if (value->kind == INLAY_VALUE_LINK && value->text == old)
        inlay_document_set_input (document, inlay_node_get_name (user), input,
                                  inlay_value_link (self->name, NULL));
    }
  }
  inlay_document_remove_node (document, old);
  inlay_document_rename_node (document, self->name, old, NULL);
}

static gboolean
change (InlayDocument *document, const char *old, const InlayNodeType *type, InlayMesh *mesh)
{
  Change self = { document, mesh, .form = type->form };
  const InlayNode *node = inlay_document_find_node (document, old);
  InlaySource clip;

  if (!inlay_space_get_handles (document, node, mesh, &self.handles))
    return FALSE;
  inlay_document_resolve_input (
      document, node, inlay_node_type_find_input (inlay_node_get_node_type (node), "clip"), &clip);

  inlay_document_begin_group (document);
  self.name = inlay_document_add_node (document, type, NULL);
  offer_value (&self, "clip", inlay_value_boolean (clip.numbers[0] != 0));
  offer_value (&self, "first_surface", inlay_value_boolean (TRUE));
  carry_size (&self, old);

  const gboolean suits = put_in_place (&self) && match_size_and_turn (&self);

  take_over (&self, old);
  inlay_document_end_group (document);
  return suits;
}

gboolean
inlay_change_projection (InlayDocument *document, const char *space, const InlayNodeType *type,
                         InlayMesh *mesh, GError **error)
{
  g_autoptr (InlayDocument) trial = inlay_document_copy (document);

  space = g_intern_string (space);
  if (change (trial, space, type, mesh))
    return change (document, space, type, mesh);

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                       inlay_form_has_axis (type->form)
                           ? _ ("The surface is flat there. Move the decal to where it curves.")
                       : type->form == INLAY_FORM_UV ? _ ("The mesh has no uv there")
                                                     : _ ("The decal lies nowhere on the mesh"));
  return FALSE;
}
