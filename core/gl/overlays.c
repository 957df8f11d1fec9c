#include "core/gl/overlays.h"

#include <cglm/mat4.h>

#include "core/gl/view.h"

/* Past this many pairs of objects, the rest are not compared. */
#define MAX_PAIRS 100000
/* Of the sheet's largest coordinate. */
#define ROUNDING 1e-5f

static gboolean
is_flat (const InlayMesh *mesh)
{
  return mesh->low[0] == mesh->high[0] || mesh->low[1] == mesh->high[1] ||
         mesh->low[2] == mesh->high[2];
}

/* In @base's object space. */
static InlayGlBox
enclose (const InlayObject *sheet, const InlayObject *base)
{
  InlayGlBox box = inlay_gl_box_empty ();
  mat4 matrices[2];

  /* cglm wants them aligned. */
  memcpy (matrices[0], sheet->to_world, sizeof (mat4));
  memcpy (matrices[1], base->to_object, sizeof (mat4));
  for (guint corner = 0; corner < 8; corner++) {
    vec3 point;

    for (guint i = 0; i < 3; i++)
      point[i] = corner & 1u << i ? sheet->mesh->high[i] : sheet->mesh->low[i];
    for (guint i = 0; i < 2; i++)
      glm_mat4_mulv3 (matrices[i], point, 1, point);
    inlay_gl_box_add_point (&box, point);
  }
  return box;
}

static gboolean
lies_on (const InlayObject *sheet, const InlayObject *base)
{
  const InlayGlBox box = enclose (sheet, base);
  const float *low = base->mesh->low, *high = base->mesh->high;
  gboolean touches = FALSE;
  gboolean surrounds = !is_flat (base->mesh);
  float slack = 0;

  for (guint i = 0; i < 3; i++)
    slack = MAX (slack, ROUNDING * MAX (-box.low[i], box.high[i]));
  for (guint i = 0; i < 3; i++) {
    if (box.high[i] - box.low[i] <= slack)
      touches = fabsf (box.low[i] - low[i]) <= slack || fabsf (box.low[i] - high[i]) <= slack;
    else if (box.low[i] + slack >= high[i] || box.high[i] - slack <= low[i])
      return FALSE;
    else
      surrounds &= box.low[i] + slack < low[i] && box.high[i] - slack > high[i];
  }
  return touches && !surrounds;
}

gboolean
inlay_gl_scene_has_overlay (const InlayScene *scene)
{
  guint n_pairs = 0;

  for (guint i = 0; i < scene->n_objects; i++)
    for (guint j = 0;
         j < scene->n_objects && is_flat (scene->objects[i].mesh) && n_pairs < MAX_PAIRS;
         j++, n_pairs++)
      if (j != i && lies_on (&scene->objects[i], &scene->objects[j]))
        return TRUE;
  return FALSE;
}
