/* The order in which the camera's frame is drawn, and what rays see of it. docs/render-state.md
 * gives the rules. */
#pragma once

#include "core/scene/scene.h"

G_BEGIN_DECLS

/* How a draw's fragments reach the frame. */
typedef enum {
  /* Each that passes the tests replaces what was there. */
  INLAY_DRAW_REPLACES,
  /* Each must be shaded in its turn, since it blends or may be masked out. */
  INLAY_DRAW_IN_TURN,
  /* Smooth strokes that would otherwise replace: a sample takes only the one that covers it most,
   * so that one's faint edge never hides its neighbour. */
  INLAY_DRAW_STRONGEST,
  /* After all the others, by depth. */
  INLAY_DRAW_SORTED,
} InlayDrawMethod;

/* One pass over one part of one object. */
typedef struct {
  guint object;
  guint part;
  /* Of the pass, among the scene's materials. */
  guint material;
  const InlayState *state;
  InlayPrimitive primitive;
  /* With points: only those that the file lists as such, and not the ends of its lines. */
  gboolean loose_points;
  /* These two take the place of the state's. */
  InlayCull cull;
  gboolean writes[4];
  InlayDrawMethod method;
} InlayDraw;

/* Of InlayDraw, in order. It must not outlast the scene. */
GArray *inlay_scene_list_draws (const InlayScene *self);

/* Whether all of @draws are triangles under state that changes nothing, one pass to a part. The
 * picture is then just the surfaces from near to far. */
gboolean inlay_draws_are_plain (const GArray *draws, const InlayScene *scene);

/* The material of the one pass that shadows and bounced rays meet on that part, or -1 if none. */
int inlay_scene_find_solid_pass (const InlayScene *self, const InlayObject *object, guint part);

static inline gboolean
inlay_draw_writes_color (const InlayDraw *self)
{
  return self->writes[0] || self->writes[1] || self->writes[2] || self->writes[3];
}

/* Whether a fragment that fails a test can still change the stencil. */
static inline gboolean
inlay_draw_marks_failures (const InlayDraw *self)
{
  const InlayStencilState *stencil = &self->state->stencil;

  return stencil->test && self->method != INLAY_DRAW_SORTED &&
         (stencil->on_fail != INLAY_STENCIL_KEEP || stencil->on_depth_fail != INLAY_STENCIL_KEEP);
}

G_END_DECLS
