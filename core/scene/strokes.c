#include "core/scene/strokes.h"

#include <cglm/vec3.h>

#include "core/assets/mesh/wireframe.h"
#include "core/scene/placement.h"

/* Ends are rounded to this many steps in a pixel, so that a line that is meant to lie between two
 * rows of samples does so exactly. */
#define SUBPIXELS 256
/* Of the farther end's depth: where a line that passes the eye is cut. */
#define NEAREST_FRACTION 1e-6
/* So that a right angle counts as 90°, though its coordinates are rounded. */
#define SLACK_DEGREES 0.05

struct InlayStroker {
  /* From an InlayMeshPart to its Entry. */
  GHashTable *parts;
};

typedef struct {
  InlayMesh *mesh;
  InlayWireframe *wireframe;
} Entry;

/* In pixels from the picture's centre, times w, which is the depth or, without perspective, 1. */
typedef struct {
  double x, y, w, depth;
} Seen;

typedef struct {
  const InlayDraw *draw;
  const InlayMesh *mesh;
  const guint32 *indices;
  /* From the object to x, y and depth. */
  double rows[3][4];
  gboolean perspective;
  gboolean mirrored;
  double half_size[2];
  /* How far outside the picture a stroke may still touch it. */
  double rim;
  GArray *strokes;
} Projector;

static void
entry_free (gpointer data)
{
  Entry *entry = data;

  inlay_wireframe_free (entry->wireframe);
  inlay_mesh_unref (entry->mesh);
  g_free (entry);
}

InlayStroker *
inlay_stroker_new (void)
{
  InlayStroker *self = g_new (InlayStroker, 1);

  self->parts = g_hash_table_new_full (NULL, NULL, NULL, entry_free);
  return self;
}

void
inlay_stroker_free (InlayStroker *self)
{
  g_hash_table_unref (self->parts);
  g_free (self);
}

static gboolean
is_unused (gpointer part, gpointer entry, gpointer meshes)
{
  return !g_hash_table_contains (meshes, ((Entry *) entry)->mesh);
}

void
inlay_stroker_prune (InlayStroker *self, const InlayScene *scene)
{
  g_autoptr (GHashTable) meshes = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < inlay_scene_count_drawn (scene); i++)
    g_hash_table_add (meshes, scene->objects[i].mesh);
  g_hash_table_foreach_remove (self->parts, is_unused, meshes);
}

static const InlayWireframe *
get_wireframe (InlayStroker *self, InlayMesh *mesh, guint part)
{
  Entry *entry = g_hash_table_lookup (self->parts, &mesh->parts[part]);

  if (entry == NULL) {
    entry = g_new (Entry, 1);
    *entry = (Entry){ inlay_mesh_ref (mesh), inlay_wireframe_new (mesh, part) };
    g_hash_table_insert (self->parts, &mesh->parts[part], entry);
  }
  return entry->wireframe;
}

static void
aim (Projector *self, const InlayObject *object, const InlayShot *shot)
{
  const InlayCamera *camera = &shot->camera;
  const double density = 1 / inlay_shot_get_pixel_size (shot);
  const double scales[3] = { density, -density, 1 };
  vec3 axes[3];

  inlay_camera_get_frame (camera, axes[0], axes[1], axes[2]);
  for (guint row = 0; row < 3; row++)
    for (guint column = 0; column < 4; column++)
      for (guint i = 0; i < 3; i++)
        self->rows[row][column] +=
            scales[row] * axes[row][i] *
            ((double) object->to_world[column][i] - (column == 3 ? camera->position[i] : 0));
}

static float *
get_position (const Projector *self, guint32 corner)
{
  return self->mesh->vertices[self->indices[corner]].position;
}

static Seen
see (const Projector *self, guint32 corner)
{
  const float *p = get_position (self, corner);
  double at[3];

  for (guint i = 0; i < 3; i++)
    at[i] = self->rows[i][0] * p[0] + self->rows[i][1] * p[1] + self->rows[i][2] * p[2] +
            self->rows[i][3];
  return (Seen){ at[0], at[1], self->perspective ? at[2] : 1, at[2] };
}

/* Narrows @range to where a quantity that goes from @start to @end is not negative. */
static void
clip (double start, double end, double range[2])
{
  if (start < 0 && end < 0)
    range[1] = -1;
  else if (start < 0)
    range[0] = MAX (range[0], start / (start - end));
  else if (end < 0)
    range[1] = MIN (range[1], start / (start - end));
}

static void
place_end (const Projector *self, Seen a, Seen b, double along, float *x, float *y, float *depth)
{
  const double w = a.w + along * (b.w - a.w);

  *x = (float) (rint (((a.x + along * (b.x - a.x)) / w + self->half_size[0]) * SUBPIXELS) /
                SUBPIXELS);
  *y = (float) (rint (((a.y + along * (b.y - a.y)) / w + self->half_size[1]) * SUBPIXELS) /
                SUBPIXELS);
  *depth = (float) (a.depth + along * (b.depth - a.depth));
}

/* Returns FALSE if none of it is in view. */
static gboolean
make_stroke (const Projector *self, guint32 from, guint32 to, Stroke *stroke)
{
  const Seen a = see (self, from);
  const Seen b = see (self, to);
  const double near = MAX (MAX (a.depth, b.depth) * NEAREST_FRACTION, G_MINFLOAT);
  const double wide = self->half_size[0] + self->rim;
  const double high = self->half_size[1] + self->rim;
  double range[2] = { 0, 1 };

  clip (a.depth - near, b.depth - near, range);
  for (int side = -1; side <= 1; side += 2) {
    clip (wide * a.w + side * a.x, wide * b.w + side * b.x, range);
    clip (high * a.w + side * a.y, high * b.w + side * b.y, range);
  }
  if (!(range[0] < range[1]))
    return FALSE;

  *stroke = (Stroke){
    .along0 = (float) range[0], .along1 = (float) range[1], .caps = 3, .corner = (int) from
  };
  place_end (self, a, b, range[0], &stroke->x0, &stroke->y0, &stroke->depth0);
  place_end (self, a, b, range[1], &stroke->x1, &stroke->y1, &stroke->depth1);
  return TRUE;
}

static gboolean
faces_camera (const Projector *self, guint32 corner)
{
  const guint32 first = corner - corner % 3;
  const Seen a = see (self, first), b = see (self, first + 1), c = see (self, first + 2);
  const double turn =
      a.x * (b.y * c.w - c.y * b.w) - a.y * (b.x * c.w - c.x * b.w) + a.w * (b.x * c.y - c.x * b.y);

  return (turn < 0) != self->mirrored;
}

static void
get_face_normal (const Projector *self, guint32 corner, vec3 normal)
{
  const guint32 first = corner - corner % 3;
  vec3 sides[2];

  for (guint i = 0; i < 2; i++) {
    glm_vec3_sub (get_position (self, first + i + 1), get_position (self, first), sides[i]);
    glm_vec3_scale (sides[i], 1 / MAX (glm_vec3_norm (sides[i]), G_MINFLOAT), sides[i]);
  }
  glm_vec3_crossn (sides[0], sides[1], normal);
}

static gboolean
is_crease (const Projector *self, const InlayEdge *edge)
{
  const double degrees = self->draw->state->line.crease_angle - SLACK_DEGREES;
  vec3 normals[2];

  if (degrees <= 0 || edge->twin == INLAY_NO_CORNER)
    return TRUE;
  get_face_normal (self, edge->corner, normals[0]);
  get_face_normal (self, edge->twin, normals[1]);
  return glm_vec3_dot (normals[0], normals[1]) <= cos (degrees * G_PI / 180);
}

/* Its dashes follow the picture's rows or columns, and so carry on across a curve's short edges. */
static void
add_face_edge (Projector *self, const InlayEdge *edge)
{
  const InlayDraw *draw = self->draw;
  const gboolean front = faces_camera (self, edge->corner);
  const gboolean turns = edge->twin != INLAY_NO_CORNER && faces_camera (self, edge->twin) != front;
  /* A face that is in view lights the edge better than one that is not. */
  const guint32 corner = turns && !front ? edge->twin : edge->corner;
  Stroke stroke;

  if ((!turns && draw->cull == (front ? INLAY_CULL_FRONT : INLAY_CULL_BACK)) ||
      !((turns && draw->state->line.silhouette) || is_crease (self, edge)) ||
      !make_stroke (self, corner, inlay_next_corner (corner), &stroke))
    return;

  const gboolean level = fabsf (stroke.x1 - stroke.x0) >= fabsf (stroke.y1 - stroke.y0);

  stroke.phase0 = level ? stroke.x0 : stroke.y0;
  stroke.phase1 = level ? stroke.x1 : stroke.y1;
  g_array_append_val (self->strokes, stroke);
}

/* As in OpenGL, ends are square, and the pattern runs on along a strip. Joints are round. */
static void
add_lines (Projector *self, const GArray *edges)
{
  const float period = 16.0f * (float) self->draw->state->line.stipple_factor;
  guint32 last_end = G_MAXUINT32;
  float phase = 0;

  for (guint i = 0; i < edges->len; i++) {
    const guint32 corner = g_array_index (edges, InlayEdge, i).corner;
    const gboolean joins = self->indices[corner] == last_end;
    Stroke stroke;

    last_end = self->indices[corner + 1];
    phase = joins ? phase : 0;
    if (!make_stroke (self, corner, corner + 1, &stroke))
      continue;
    stroke.caps = joins;
    stroke.phase0 = phase;
    stroke.phase1 = phase + MAX (fabsf (stroke.x1 - stroke.x0), fabsf (stroke.y1 - stroke.y0));
    phase = fmodf (stroke.phase1, period);
    g_array_append_val (self->strokes, stroke);
  }
}

static void
add_point (Projector *self, guint32 corner)
{
  Stroke stroke;

  if (make_stroke (self, corner, corner, &stroke))
    g_array_append_val (self->strokes, stroke);
}

static void
add_wireframe (Projector *self, const InlayWireframe *wireframe)
{
  if (self->draw->primitive == INLAY_PRIMITIVE_POINTS) {
    for (guint i = 0; i < wireframe->vertices->len; i++)
      add_point (self, g_array_index (wireframe->vertices, guint32, i));
  } else if (inlay_mesh_has_faces (self->mesh)) {
    for (guint i = 0; i < wireframe->edges->len; i++)
      add_face_edge (self, &g_array_index (wireframe->edges, InlayEdge, i));
  } else {
    add_lines (self, wireframe->edges);
  }
}

void
inlay_stroker_project (InlayStroker *self, const InlayScene *scene, const InlayDraw *draw,
                       const InlayShot *shot, GArray *strokes)
{
  const InlayObject *object = &scene->objects[draw->object];
  const InlayMeshPart *part = &object->mesh->parts[draw->part];
  const Brush brush = inlay_draw_get_brush (draw, shot);
  Projector projector = {
    .draw = draw,
    .mesh = object->mesh,
    .indices = object->mesh->indices + (gsize) 3 * part->first_triangle,
    .perspective = brush.perspective,
    .mirrored = inlay_object_is_mirrored (object),
    .half_size = { shot->width / 2.0, shot->height / 2.0 },
    .rim = inlay_brush_get_reach (&brush),
    .strokes = strokes,
  };

  if (draw->primitive == INLAY_PRIMITIVE_TRIANGLES)
    return;
  aim (&projector, object, shot);
  if (!draw->loose_points) {
    add_wireframe (&projector, get_wireframe (self, object->mesh, draw->part));
    return;
  }
  for (guint32 corner = 0; corner < 3 * part->n_triangles; corner += 3)
    if (projector.indices[corner] == projector.indices[corner + 1])
      add_point (&projector, corner);
}

Brush
inlay_draw_get_brush (const InlayDraw *self, const InlayShot *shot)
{
  const InlayLineState *line = &self->state->line;
  const InlayPointState *point = &self->state->point;
  const gboolean is_point = self->primitive == INLAY_PRIMITIVE_POINTS;

  return (Brush){ .width = is_point ? point->size : line->width,
                  .soft = is_point ? point->smooth : line->smooth,
                  .square = is_point,
                  .pattern = line->stipple && !is_point ? (int) line->stipple_pattern : 0xffff,
                  .pattern_step = (float) line->stipple_factor,
                  .perspective = !(shot->camera.height > 0) };
}
