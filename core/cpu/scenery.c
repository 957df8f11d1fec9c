#include "core/cpu/scenery.h"

#include "core/assets/mesh/box.h"

static RTCScene
new_scene (RTCDevice device, gboolean has_filters)
{
  RTCScene scene = rtcNewScene (device);

  /* Otherwise a ray can slip between two triangles. */
  rtcSetSceneFlags (scene, RTC_SCENE_FLAG_ROBUST | (has_filters ? EMBREE_SCENE_FLAG_FILTERS : 0));
  return scene;
}

InlayScenery
inlay_scenery_new (RTCDevice device, gboolean has_filters, gboolean has_subject)
{
  return (InlayScenery){ .whole.scene = new_scene (device, has_filters),
                         .surroundings.scene =
                             has_subject ? new_scene (device, has_filters) : NULL };
}

static void
for_each_scene (const InlayScenery *self, void (*func) (RTCScene scene))
{
  if (self->whole.scene != NULL)
    func (self->whole.scene);
  if (self->surroundings.scene != NULL)
    func (self->surroundings.scene);
}

InlayScenery
inlay_scenery_ref (const InlayScenery *self)
{
  for_each_scene (self, rtcRetainScene);
  return *self;
}

void
inlay_scenery_clear (InlayScenery *self)
{
  for_each_scene (self, rtcReleaseScene);
}

static void
add_fenced (InlayFencedScene *self, RTCGeometry geometry, guint part, const InlayBox *box)
{
  rtcAttachGeometryByID (self->scene, geometry, part);
  if (self->n_fences == INLAY_MAX_FENCES)
    inlay_box_join (&self->fences[INLAY_MAX_FENCES - 1], box);
  else if (self->n_fences == 0 || memcmp ((gconstpointer) &self->fences[self->n_fences - 1],
                                          (gconstpointer) box, sizeof *box) != 0)
    self->fences[self->n_fences++] = *box;
}

void
inlay_scenery_add (InlayScenery *self, RTCGeometry geometry, guint part, const InlayBox *box,
                   gboolean is_subject)
{
  add_fenced (&self->whole, geometry, part, box);
  if (self->surroundings.scene != NULL && !is_subject)
    add_fenced (&self->surroundings, geometry, part, box);
}

void
inlay_scenery_commit (const InlayScenery *self)
{
  for_each_scene (self, rtcCommitScene);
}
