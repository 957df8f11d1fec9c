#include "core/cpu/overlaps.h"

#include <math.h>

/* Past this many objects, each is taken to overlap another rather than compared with them all. */
#define MAX_COMPARED 1024
#define MAX_COARSE_TRIANGLES 4096
/* Of an object's largest coordinate: well beyond rounding. */
#define MARGIN 2e-5f

static InlayBox
enclose (const InlayObject *object)
{
  float largest = 0;
  InlayBox box;

  for (guint row = 0; row < 3; row++) {
    box.low[row] = box.high[row] = object->to_world[3][row];
    for (guint i = 0; i < 3; i++) {
      const float a = object->to_world[i][row] * object->mesh->low[i];
      const float b = object->to_world[i][row] * object->mesh->high[i];

      box.low[row] += MIN (a, b);
      box.high[row] += MAX (a, b);
    }
    largest = MAX (largest, MAX (-box.low[row], box.high[row]));
  }
  for (guint row = 0; row < 3; row++) {
    box.low[row] -= MARGIN * largest;
    box.high[row] += MARGIN * largest;
  }
  return box;
}

/* Returns FALSE if @a and @b share nothing. */
static gboolean
add_shared (InlayBox *overlap, const InlayBox *a, const InlayBox *b)
{
  for (guint i = 0; i < 3; i++)
    if (a->low[i] > b->high[i] || b->low[i] > a->high[i])
      return FALSE;
  for (guint i = 0; i < 3; i++) {
    overlap->low[i] = MIN (overlap->low[i], MAX (a->low[i], b->low[i]));
    overlap->high[i] = MAX (overlap->high[i], MIN (a->high[i], b->high[i]));
  }
  return TRUE;
}

static gboolean
is_see_through (const InlayScene *scene, const InlayObject *object)
{
  for (guint i = 0; i < object->mesh->n_parts; i++)
    if (!scene->materials[object->materials[i]].program->opaque)
      return TRUE;
  return FALSE;
}

/* Looking costs a ray, so it is spared for fine opaque meshes that were placed apart. */
static gboolean
may_coincide (const InlayObject *a, const InlayObject *b, gboolean see_through)
{
  if (a == b)
    return see_through && a->mesh->n_parts > 1;
  return see_through || MIN (a->mesh->n_triangles, b->mesh->n_triangles) <= MAX_COARSE_TRIANGLES ||
         memcmp ((gconstpointer) a->to_world, (gconstpointer) b->to_world, sizeof a->to_world) == 0;
}

InlayBox *
inlay_find_overlaps (const InlayScene *scene)
{
  const guint count = scene->n_objects;
  g_autofree InlayBox *boxes = g_new (InlayBox, count);
  g_autofree InlayBox *overlaps = g_new (InlayBox, count);
  g_autofree gboolean *see_through = g_new (gboolean, count);
  gboolean any = FALSE;

  for (guint i = 0; i < count; i++) {
    boxes[i] = enclose (&scene->objects[i]);
    see_through[i] = is_see_through (scene, &scene->objects[i]);
  }
  if (count > MAX_COMPARED)
    return g_steal_pointer (&boxes);

  for (guint i = 0; i < count; i++) {
    overlaps[i] =
        (InlayBox){ { INFINITY, INFINITY, INFINITY }, { -INFINITY, -INFINITY, -INFINITY } };
    for (guint j = 0; j < count; j++)
      if (may_coincide (&scene->objects[i], &scene->objects[j], see_through[i] || see_through[j]))
        any |= add_shared (&overlaps[i], &boxes[i], &boxes[j]);
  }
  return any ? g_steal_pointer (&overlaps) : NULL;
}
