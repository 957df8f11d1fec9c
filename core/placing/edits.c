/* Moving, turning, scaling and fitting a space, by setting its inputs. */
#include "core/assets/surface/cone-fit.h"
#include "core/graph/commands.h"
#include "core/placing/placing.h"

/* A surface whose normal has more of Y than this is too level to have an upright. */
#define LEVEL 0.9

/* To the digits that a float has, so that a file stays readable. */
static InlayValue
make_value (InlayVec numbers, guint count)
{
  const double largest = inlay_vec_length (numbers);
  const double steps = largest > 1e-15 ? pow (10, 6 - floor (log10 (largest))) : 1;

  for (guint i = 0; i < count; i++)
    numbers.at[i] = round (numbers.at[i] * steps) / steps + 0.0;
  return count == 1 ? inlay_value_number (numbers.at[0]) : inlay_value_numbers (numbers.at, count);
}

static void
set_numbers (InlayDocument *document, const InlayNode *node, const char *name, InlayVec numbers,
             guint count)
{
  const InlayValue *old = inlay_node_get_input (node, name);
  InlayParameter parameter;

  if (old->kind == INLAY_VALUE_PARAMETER &&
      inlay_document_find_parameter (document, old->text, &parameter)) {
    const gboolean single = parameter.type == INLAY_DATA_FLOAT;

    /* One number serves for a size only while that is square. */
    if (!single || count == 1 || (count == 2 && numbers.at[0] == numbers.at[1])) {
      inlay_document_set_parameter (document, parameter.name, make_value (numbers, single ? 1 : 3));
      return;
    }
  }
  inlay_document_set_input (document, inlay_node_get_name (node), name,
                            make_value (numbers, count));
}

static void
set_number (InlayDocument *document, const InlayNode *node, const char *name, double number)
{
  set_numbers (document, node, name, inlay_vec (number, 0, 0), 1);
}

static void
move_in_uv (InlayDocument *document, const InlayNode *node, const InlayPlacing *placing,
            const InlayMesh *mesh, const InlayMeshPoint *point)
{
  InlayVec offset = inlay_vec (-placing->size.at[0] / 2, -placing->size.at[1] / 2, 0);

  for (guint i = 0; i < 3; i++) {
    const InlayVertex *vertex = &mesh->vertices[mesh->indices[(gsize) 3 * point->triangle + i]];

    offset = inlay_vec_mad (inlay_vec (vertex->u, vertex->v, 0), point->weights[i], offset);
  }
  set_numbers (document, node, "offset", offset, 2);
}

/* It slides along the face that is pointed at. */
static InlayVec
move_box (const InlayPlacing *placing, InlayVec position, InlayVec normal)
{
  const InlayVec axes[] = { placing->frame.normal, placing->frame.right, placing->frame.up };
  guint face = 0;

  for (guint i = 1; i < 3; i++)
    if (fabs (inlay_vec_dot (normal, axes[i])) > fabs (inlay_vec_dot (normal, axes[face])))
      face = i;
  return inlay_vec_mad (inlay_vec_reject (inlay_vec_sub (position, placing->origin), axes[face]), 1,
                        placing->origin);
}

static void
face_from (InlayDocument *document, const InlayNode *node, InlayVec origin, InlayVec position)
{
  const InlayVec way = inlay_vec_sub (position, origin);

  set_numbers (document, node, "origin", origin, 3);
  set_numbers (document, node, "normal", inlay_vec_unit (way), 3);
  set_number (document, node, "radius", inlay_vec_length (way));
}

static InlayVec
find_on_axis (InlayVec origin, InlayVec axis, InlayVec position)
{
  return inlay_vec_mad (axis, inlay_vec_dot (inlay_vec_sub (position, origin), axis), origin);
}

/* A projection that stops at the first surface ignores normals, and so must come from outside. */
static InlayVec
find_facing (const InlayPlacing *placing, InlayMesh *mesh, const InlayMeshPoint *point)
{
  const gboolean reversed =
      placing->stops_at_first_surface && inlay_mesh_faces_inwards (mesh, point);

  return inlay_vec_scale (inlay_mesh_get_normal (mesh, point), reversed ? -1 : 1);
}

/* The image goes @from one normal @to another, and keeps its slant: against the upright where
 * there is one, so that it does not drift on its way round a bottle. An up of Y is the upright. */
static void
carry_up (InlayDocument *document, const InlayNode *node, InlayVec up, InlayVec from, InlayVec to)
{
  const InlayVec y = inlay_vec (0, 1, 0);
  const InlayFrame before = inlay_frame_facing (from, up), upright = inlay_frame_facing (from, y);
  const double slant =
      atan2 (-inlay_vec_dot (before.up, upright.right), inlay_vec_dot (before.up, upright.up));
  const InlayFrame after = fabs (from.at[1]) > LEVEL || fabs (to.at[1]) > LEVEL
                               ? inlay_frame_tip (before, to)
                               : inlay_frame_turn (inlay_frame_facing (to, y), slant);

  if ((up.at[0] != 0 || up.at[2] != 0) &&
      inlay_vec_length (inlay_vec_sub (after.up, inlay_frame_facing (to, up).up)) > 1e-5)
    set_numbers (document, node, "up", after.up, 3);
}

void
inlay_space_keep_slant (InlayDocument *document, const InlayNode *node, InlayVec normal)
{
  InlayPlacing placing;

  if (inlay_placing_read (&placing, document, node) && placing.form == INLAY_FORM_PLANE)
    carry_up (document, node, placing.up, placing.frame.normal, inlay_vec_unit (normal));
}

static void
move_plane (InlayDocument *document, const InlayNode *node, const InlayPlacing *placing,
            InlayMesh *mesh, const InlayMeshPoint *point)
{
  const InlayVec facing = find_facing (placing, mesh, point);

  inlay_space_keep_slant (document, node, facing);
  set_numbers (document, node, "normal", facing, 3);
  set_numbers (document, node, "origin", point->position, 3);
}

static void
move_sticker (InlayDocument *document, const InlayNode *node, const InlayPlacing *placing,
              InlayMesh *mesh, const InlayMeshPoint *point)
{
  InlayMeshPoint old;

  if (inlay_mesh_tree_find_nearest (inlay_mesh_get_tree (mesh), placing->origin, INFINITY, NULL,
                                    NULL, &old))
    carry_up (document, node, placing->up, inlay_mesh_get_normal (mesh, &old),
              inlay_mesh_get_normal (mesh, point));
  set_numbers (document, node, "origin", point->position, 3);
}

static void
move_to (InlayDocument *document, const InlayNode *node, const InlayPlacing *placing,
         InlayMesh *mesh, const InlayMeshPoint *point)
{
  const InlayVec position = point->position;

  switch (placing->form) {
  case INLAY_FORM_UV:
    move_in_uv (document, node, placing, mesh, point);
    break;
  case INLAY_FORM_PLANE:
    move_plane (document, node, placing, mesh, point);
    break;
  case INLAY_FORM_STICKER:
    move_sticker (document, node, placing, mesh, point);
    break;
  case INLAY_FORM_BOX:
    set_numbers (document, node, "origin",
                 move_box (placing, position, inlay_mesh_get_normal (mesh, point)), 3);
    break;
  case INLAY_FORM_CYLINDER:
  case INLAY_FORM_CONE:
    face_from (document, node, find_on_axis (placing->origin, placing->frame.up, position),
               position);
    break;
  case INLAY_FORM_SPHERE:
    /* The equator goes with it. */
    face_from (document, node, placing->origin, position);
    set_numbers (document, node, "up",
                 inlay_frame_facing (inlay_vec_sub (position, placing->origin), placing->up).up, 3);
    break;
  case INLAY_FORM_CAMERA:
    set_numbers (document, node, "target", position, 3);
    set_numbers (document, node, "origin",
                 inlay_vec_mad (inlay_vec_sub (placing->origin, placing->target), 1, position), 3);
    break;
  case INLAY_FORM_NONE:
    break;
  }
}

void
inlay_space_move (InlayDocument *document, const InlayNode *node, InlayMesh *mesh,
                  const vec3 position)
{
  InlayPlacing placing;
  InlayMeshPoint point;

  if (!inlay_placing_read (&placing, document, node) ||
      !inlay_mesh_tree_find_nearest (inlay_mesh_get_tree (mesh), inlay_vec_load (position),
                                     INFINITY, NULL, NULL, &point))
    return;

  inlay_document_begin_group (document);
  move_to (document, node, &placing, inlay_mesh_get_undivided (mesh), &point);
  inlay_document_end_group (document);
}

void
inlay_space_turn (InlayDocument *document, const InlayNode *node, double degrees)
{
  InlayPlacing placing;

  if (!inlay_placing_read (&placing, document, node) || placing.form == INLAY_FORM_UV)
    return;

  if (inlay_node_type_find_input (inlay_node_get_node_type (node), "rotation") >= 0)
    set_number (document, node, "rotation",
                remainder (placing.rotation / INLAY_DEGREE + degrees, 360));
  else
    set_numbers (document, node, "up", inlay_frame_turn (placing.frame, degrees * INLAY_DEGREE).up,
                 3);
}

void
inlay_space_scale (InlayDocument *document, const InlayNode *node, double width, double height)
{
  InlayPlacing placing;

  if (!inlay_placing_read (&placing, document, node))
    return;

  const InlayVec size = inlay_vec (placing.size.at[0] * width, placing.size.at[1] * height, 0);
  InlayVec offset = inlay_vec_mad (inlay_vec_sub (placing.size, size), 0.5, placing.origin);

  offset.at[2] = 0;
  inlay_document_begin_group (document);
  set_numbers (document, node, placing.form == INLAY_FORM_UV ? "scale" : "size", size, 2);
  if (placing.form == INLAY_FORM_UV)
    set_numbers (document, node, "offset", offset, 2);
  inlay_document_end_group (document);
}

/* Inside a tube, the image is projected from behind, and mirrored so as to read from within. */
static void
choose_side (InlayDocument *document, const InlayNode *node, const InlayPlacing *placing,
             const InlayConeFit *fit)
{
  const InlayVec size = placing->size;
  const gboolean from_behind =
      fit->is_hollow != (fit->is_reversed && !placing->stops_at_first_surface);

  inlay_document_set_input (document, inlay_node_get_name (node), "sides",
                            from_behind ? inlay_value_string ("back")
                                        : (InlayValue){ .kind = INLAY_VALUE_UNSET });
  if (fit->is_hollow != (size.at[0] < 0))
    set_numbers (document, node, "size", inlay_vec (-size.at[0], size.at[1], 0), 2);
}

gboolean
inlay_space_fit (InlayDocument *document, const InlayNode *node, InlayMesh *mesh,
                 const vec3 position)
{
  InlayPlacing placing;
  InlayConeFit fit;

  if (!inlay_placing_read (&placing, document, node) || !inlay_form_has_axis (placing.form))
    return FALSE;

  InlaySticker area = inlay_placing_get_sticker (&placing);

  memcpy (area.origin, position, sizeof area.origin);
  if (!inlay_mesh_fit_cone (mesh, &area, placing.form == INLAY_FORM_CONE, &fit))
    return FALSE;

  inlay_document_begin_group (document);
  face_from (document, node, fit.origin, inlay_vec_mad (fit.frame.normal, fit.radius, fit.origin));
  set_numbers (document, node, "up", fit.frame.up, 3);
  if (placing.form == INLAY_FORM_CONE)
    set_number (document, node, "taper", CLAMP (fit.taper / INLAY_DEGREE, -89, 89));
  choose_side (document, node, &placing, &fit);
  inlay_document_end_group (document);
  return TRUE;
}
