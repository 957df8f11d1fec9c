/* A scene and a shot, prepared for tracing. All threads read it, and none changes it. */
#pragma once

#include "core/cpu/emitter-table.h"
#include "core/cpu/lamp-tree.h"
#include "core/cpu/photon-map.h"
#include "core/cpu/quads.h"
#include "core/cpu/scenery.h"
#include "core/cpu/sky-table.h"
#include "core/cpu/tape.h"
#include "core/scene/scene.h"
#include "core/scene/shot.h"

G_BEGIN_DECLS

/* What an Embree geometry's number stands for. */
typedef struct {
  const InlayVertex *vertices;
  /* NULL unless the material needs them. */
  const InlayRestVertex *rest;
  const InlaySurvey *surveys;
  float survey_reach;
  const guint32 *indices;
  /* Zero if only the camera sees it. */
  guint n_triangles;
  /* Three floats for each vertex, in the world. */
  const float *positions;
  /* What Embree traces. Empty for a draw's part. */
  InlayQuads quads;
  /* For each triangle, as inlay_find_hull() gives it. NULL but for the subject's parts. */
  const gint8 *hull;
  guint object;
  guint material;
} InlayWorldPart;

typedef struct {
  /* The rows of the matrix. */
  float to_world[3][4];
  /* Likewise, but in place of the translation, how far rounding may move the object's surface along
   * each of the world's axes. A vast floor is still exact in height. */
  float to_object[3][4];
} InlayWorldObject;

typedef struct {
  InlayTape *surface;
  /* These two are NULL if it is opaque. */
  InlayProgram *shadow_program;
  InlayTape *shadow;
  /* Whether a path with no bounces left can still gather light by hitting it. */
  gboolean matters_at_end;
  gboolean needs_detail;
  gboolean emits;
  /* Whether photons bring the caustics of its gloss, coat and mirror; and of its glass. */
  gboolean reflects_photons;
  gboolean refracts_photons;
  gboolean is_matte;
} InlayWorldMaterial;

/* Defined in core/cpu/plan.c. */
typedef struct InlayPlan InlayPlan;

struct InlayWorld {
  InlayScene *scene;
  InlayShot shot;
  float cone_width;
  float cone_spread;

  RTCDevice device;
  /* Each part that has a solid pass. */
  InlayScenery everything;
  /* For shadow rays. @see_through is not made if all is opaque. */
  InlayScenery opaque;
  InlayScenery see_through;
  /* The opaque matte surfaces, whose own shadows the backdrop has already. Made only with
   * @has_mattes. */
  InlayScenery mattes;
  /* The object that has nearly all the triangles, and its hull; or NULL. Most of a ray's time goes
   * into finding its way out of the mesh that it starts on, which those that leave the hull skip.
   */
  const InlayObject *subject;
  gint8 *hull;
  /* The world-space vertices that Embree borrows. */
  GPtrArray *positions;
  GArray *parts;
  InlayWorldObject *objects;
  /* Whether any mesh has rest vertices. */
  gboolean has_detail;
  InlayWorldMaterial *materials;

  /* Of InlayDraw; and whether they are other than plain. */
  GArray *draws;
  gboolean has_state;
  /* See inlay_find_overlaps(). */
  InlayBox *overlaps;
  /* Only with state or overlaps. Each draw then has a part of its own, after the objects' parts. */
  InlayPlan *plan;
  guint first_drawn_part;
  /* For each object, its first part. */
  guint *first_parts;

  /* Just the radiance in global lighting; all the environment's maps in direct. */
  InlayTextureSet sky_maps;
  gboolean sky_is_uniform;
  InlaySkyTable sky_table;
  /* Of no images if there is none. */
  InlayTextureSet backplate;
  gboolean has_mattes;

  /* Each sun as a ball of a lamp, a metre from whatever it lights. */
  InlayLamp suns[INLAY_MAX_SUNS];
  /* Only where there are more than INLAY_LAMPS_AT_ONCE. */
  InlayLampTree lamp_tree;
  /* Only in direct lighting: INLAY_N_POSES rows for each sun, and for each lamp if there is no
   * tree. A row is a position, and the poses' spacing. */
  vec4 *poses;
  /* Likewise; see inlay_pose_sky(). */
  InlaySun *sky_poses;
  /* These two are only for global lighting. */
  InlayEmitterTable emitters;
  InlayPhotonMap *photons;
};

typedef struct InlayEngine InlayEngine;

InlayWorld *inlay_world_new (InlayScene *scene, const InlayShot *shot, const InlayEngine *engine,
                             guint threads, GError **error);
void inlay_world_free (InlayWorld *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayWorld, inlay_world_free)

G_END_DECLS
