#include "core/scene/ties.h"

#include <cglm/vec3.h>

#include "core/assets/surface/planes.h"

/* Pairs of parts and of planes together. */
#define MAX_COMPARISONS 1000000
/* Both are of the largest coordinate. */
#define MARGIN 2e-5f
#define ROUNDING 2e-6f
#define PARALLEL 0.99999f

/* A part that has planes. */
typedef struct {
  guint index;
  const InlayObject *object;
  const GArray *planes;
  gboolean opaque;
  /* In the world. */
  InlayBox box;
} Piece;

static InlayBox
move_box (const float matrix[4][4], const InlayBox *box)
{
  InlayBox moved;

  for (guint row = 0; row < 3; row++) {
    moved.low[row] = moved.high[row] = matrix[3][row];
    for (guint i = 0; i < 3; i++) {
      const float a = matrix[i][row] * box->low[i];
      const float b = matrix[i][row] * box->high[i];

      moved.low[row] += MIN (a, b);
      moved.high[row] += MAX (a, b);
    }
  }
  return moved;
}

static float
get_largest_coordinate (const InlayBox *box)
{
  float largest = 0;

  for (guint i = 0; i < 3; i++)
    largest = MAX (largest, MAX (-box->low[i], box->high[i]));
  return largest;
}

InlayBox
inlay_object_enclose (const InlayObject *self, const InlayBox *box)
{
  InlayBox moved = move_box (self->to_world, box);
  const float margin = MARGIN * get_largest_coordinate (&moved);

  glm_vec3_subs (moved.low, margin, moved.low);
  glm_vec3_adds (moved.high, margin, moved.high);
  return moved;
}

/* Its box stays in object space. */
static InlayMeshPlane
place_plane (const Piece *piece, guint index)
{
  const InlayMeshPlane *plane = &g_array_index (piece->planes, InlayMeshPlane, index);
  InlayMeshPlane placed = { .box = plane->box };

  for (guint row = 0; row < 3; row++) {
    placed.point[row] = piece->object->to_world[3][row];
    for (guint i = 0; i < 3; i++) {
      placed.point[row] += piece->object->to_world[i][row] * plane->point[i];
      placed.normal[row] += piece->object->to_object[row][i] * plane->normal[i];
    }
  }
  glm_vec3_divs (placed.normal, glm_vec3_norm (placed.normal), placed.normal);
  return placed;
}

/* Whether they share an area, and not just an edge. In @base's own space, tiles that were turned
 * together still lie apart. */
static gboolean
boxes_overlap (const InlayObject *base, const InlayBox *of_base, const InlayObject *other,
               const InlayBox *of_other)
{
  float between[4][4] = { 0 };
  guint n_wide = 0;

  for (guint column = 0; column < 4; column++)
    for (guint row = 0; row < 3; row++)
      for (guint i = 0; i < 4; i++)
        between[column][row] += base->to_object[i][row] * other->to_world[column][i];

  const InlayBox box = move_box ((gconstpointer) between, of_other);
  const float margin = MARGIN * get_largest_coordinate (&box);

  for (guint i = 0; i < 3; i++) {
    const float shared = MIN (box.high[i], of_base->high[i]) - MAX (box.low[i], of_base->low[i]);

    if (shared < -margin)
      return FALSE;
    n_wide += shared > margin;
  }
  return n_wide >= 2;
}

/* Faces that look opposite ways are hidden if they close a solid. Within a mesh they are the two
 * sides of a sheet, which its reader has moved apart. */
static gboolean
can_show_back_to_back (const Piece *a, const Piece *b)
{
  const Piece *smaller = glm_vec3_distance2 ((float *) a->box.low, (float *) a->box.high) <
                                 glm_vec3_distance2 ((float *) b->box.low, (float *) b->box.high)
                             ? a
                             : b;
  const InlayMesh *mesh = smaller->object->mesh;
  const gboolean is_sheet = mesh->low[0] == mesh->high[0] || mesh->low[1] == mesh->high[1] ||
                            mesh->low[2] == mesh->high[2];

  return a->object != b->object && (!a->opaque || !b->opaque || is_sheet);
}

static gboolean
share_a_plane (const Piece *a, const Piece *b)
{
  const float slack =
      ROUNDING * MAX (get_largest_coordinate (&a->box), get_largest_coordinate (&b->box));
  const gboolean either_way = can_show_back_to_back (a, b);
  g_autofree InlayMeshPlane *others = g_new (InlayMeshPlane, b->planes->len);

  for (guint i = 0; i < b->planes->len; i++)
    others[i] = place_plane (b, i);
  for (guint i = 0; i < a->planes->len; i++) {
    InlayMeshPlane plane = place_plane (a, i);

    for (InlayMeshPlane *other = others; other < others + b->planes->len; other++) {
      const float cosine = glm_vec3_dot (plane.normal, other->normal);
      vec3 offset;

      glm_vec3_sub (other->point, plane.point, offset);
      if ((either_way ? fabsf (cosine) : cosine) > PARALLEL &&
          MIN (fabsf (glm_vec3_dot (offset, plane.normal)),
               fabsf (glm_vec3_dot (offset, other->normal))) <= slack &&
          boxes_overlap (a->object, &plane.box, b->object, &other->box) &&
          boxes_overlap (b->object, &other->box, a->object, &plane.box))
        return TRUE;
    }
  }
  return FALSE;
}

static void
add_piece (GArray *pieces, const InlayScene *scene, guint index, guint part)
{
  const InlayObject *object = &scene->objects[index];
  Piece piece = { index, object, inlay_mesh_get_planes (object->mesh, part),
                  .opaque = scene->materials[object->materials[part]].program->opaque };
  InlayBox box = INLAY_EMPTY_BOX;

  if (piece.planes->len == 0)
    return;
  for (guint i = 0; i < piece.planes->len; i++) {
    inlay_box_extend (&box, g_array_index (piece.planes, InlayMeshPlane, i).box.low);
    inlay_box_extend (&box, g_array_index (piece.planes, InlayMeshPlane, i).box.high);
  }
  piece.box = inlay_object_enclose (object, &box);
  g_array_append_val (pieces, piece);
}

static int
compare_left_sides (gconstpointer a, gconstpointer b)
{
  const float first = ((const Piece *) a)->box.low[0], second = ((const Piece *) b)->box.low[0];

  return (first > second) - (first < second);
}

/* From left to right. */
static GArray *
list_pieces (const InlayScene *scene)
{
  GArray *pieces = g_array_new (FALSE, FALSE, sizeof (Piece));

  if (scene->n_objects == 1 && scene->objects[0].mesh->n_parts == 1)
    return pieces;
  for (guint i = 0; i < scene->n_objects; i++)
    for (guint part = 0; part < scene->objects[i].mesh->n_parts; part++)
      add_piece (pieces, scene, i, part);
  g_array_sort (pieces, compare_left_sides);
  return pieces;
}

GArray *
inlay_scene_find_ties (const InlayScene *self)
{
  g_autoptr (GArray) pieces = list_pieces (self);
  GArray *ties = g_array_new (FALSE, FALSE, sizeof (InlayTie));
  guint n_comparisons = 0;

  for (guint i = 0; i < pieces->len; i++) {
    const Piece *a = &g_array_index (pieces, Piece, i);

    for (guint j = i + 1; j < pieces->len && n_comparisons++ < MAX_COMPARISONS; j++) {
      const Piece *b = &g_array_index (pieces, Piece, j);

      if (b->box.low[0] > a->box.high[0])
        break;
      if (!inlay_boxes_meet (&a->box, &b->box))
        continue;
      n_comparisons += a->planes->len * b->planes->len;
      if (share_a_plane (a, b))
        g_array_append_vals (ties, &(InlayTie){ { a->index, b->index } }, 1);
    }
  }
  return ties;
}
