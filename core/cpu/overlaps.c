#include "core/cpu/overlaps.h"

#include "core/assets/mesh/box.h"
#include "core/scene/ties.h"

/* Past this many objects, each is taken to overlap another rather than compared with them all. */
#define MAX_COMPARED 1024
#define MAX_COARSE_TRIANGLES 4096

static InlayBox
enclose (const InlayObject *object)
{
  InlayBox box;

  memcpy (box.low, object->mesh->low, sizeof box.low);
  memcpy (box.high, object->mesh->high, sizeof box.high);
  return inlay_object_enclose (object, &box);
}

/* Returns FALSE if @a and @b share nothing. */
static gboolean
add_shared (InlayBox *overlap, const InlayBox *a, const InlayBox *b)
{
  if (!inlay_boxes_meet (a, b))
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

/* Looking costs a ray, so it is spared within an opaque mesh, and between fine ones that were
 * placed apart, unless they are known to tie. */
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
  const guint count = inlay_scene_count_drawn (scene);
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
    overlaps[i] = INLAY_EMPTY_BOX;
    for (guint j = 0; j < count; j++)
      if (may_coincide (&scene->objects[i], &scene->objects[j], see_through[i] || see_through[j]))
        any |= add_shared (&overlaps[i], &boxes[i], &boxes[j]);
  }

  g_autoptr (GArray) ties = inlay_scene_find_ties (scene);

  for (guint i = 0; i < 2 * ties->len; i++) {
    const guint *tied = g_array_index (ties, InlayTie, i / 2).objects;

    any |= add_shared (&overlaps[tied[i % 2]], &boxes[tied[0]], &boxes[tied[1]]);
  }
  return any ? g_steal_pointer (&overlaps) : NULL;
}
