/* The outline and the handles of one texture space on one object. It is made anew after each edit.
 */
#pragma once

#include <cairo.h>

#include "core/placing/handles.h"
#include "ui/viewport/sight.h"

G_BEGIN_DECLS

typedef enum {
  /* The first eight scale. They go anticlockwise, and every other one is a corner. */
  INLAY_GRIP_RIGHT,
  INLAY_GRIP_TOP_RIGHT,
  INLAY_GRIP_TOP,
  INLAY_GRIP_TURN = 8,
  INLAY_GRIP_MOVE,
  INLAY_GRIP_NONE,
} InlayGrip;

typedef struct {
  /* Interned. */
  const char *space;
  guint object;
  InlayMesh *mesh;
  InlaySpaceHandles handles;
  /* In metres, as seen in the scene. */
  double size[2];
  /* The rest is in the world. The axes reach from the centre to the edges, as if it were flat. */
  InlayVec center;
  InlayVec axes[2];
  InlayVec grips[INLAY_GRIP_TURN];
  /* Of InlayVec, two for each straight piece. */
  GArray *outline;
} InlayGizmo;

/* NULL if @space has no handles on that object. */
InlayGizmo *inlay_gizmo_new (const InlayDocument *document, const InlayNode *space,
                             const InlayScene *scene, guint object);
void inlay_gizmo_free (InlayGizmo *self);

/* Returns FALSE if that grip is not on show. */
gboolean inlay_gizmo_locate (const InlayGizmo *self, const InlaySight *sight, InlayGrip grip,
                             graphene_point_t *at);
InlayGrip inlay_gizmo_find_grip (const InlayGizmo *self, const InlaySight *sight,
                                 graphene_point_t at);

/* @lit is the grip under the pointer. */
void inlay_gizmo_paint (const InlayGizmo *self, const InlaySight *sight, InlayGrip lit,
                        cairo_t *cr);
/* Strokes the current path so that it shows on any colour. */
void inlay_stroke_with_halo (cairo_t *cr, double alpha);

/* What a drag remembers from its start. */
typedef struct {
  InlayGrip grip;
  graphene_point_t start;
  graphene_point_t center;
  graphene_vec2_t axes[2];
  /* The factor or the angle that has been applied so far. */
  double applied;
} InlayGizmoDrag;

InlayGizmoDrag inlay_gizmo_begin_drag (const InlayGizmo *self, const InlaySight *sight,
                                       InlayGrip grip, graphene_point_t at);
/* Makes one edit, which changes only values. With @snaps, it turns in steps of 15°. */
void inlay_gizmo_drag (const InlayGizmo *self, InlayGizmoDrag *drag, InlayDocument *document,
                       const InlaySight *sight, graphene_point_t at, gboolean snaps);

G_END_DECLS
