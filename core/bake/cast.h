/* A scene's objects, sorted by the textures that they need. */
#pragma once

#include "core/bake/atlas.h"
#include "core/render/render.h"

G_BEGIN_DECLS

#define INLAY_BAKE_ERROR (inlay_bake_error_quark ())
GQuark inlay_bake_error_quark (void);

typedef enum {
  /* The document has nothing that answers to what was asked for. */
  INLAY_BAKE_ERROR_UNFIT,
} InlayBakeError;

/* The parts of a mesh that wear one material. They share a set of textures. */
typedef struct {
  /* The material's, or the first part's if they keep the look that their file gave them. */
  const char *name;
  gboolean is_look;
  /* Its pass in the scene. */
  const InlayMaterial *worn;
  InlayDocument *document;
  const InlayNode *material;
  InlayAssets *assets;
  /* The mesh that the material is compiled for, which is never divided. */
  InlayMesh *mesh;
  InlayAtlas *atlas;
} InlaySkin;

/* Adds to @losses what no texture can hold. */
void inlay_skin_report_unbaked (const InlaySkin *self, GPtrArray *losses);

/* The INLAY_LEAF_PART()s that are baked as the nearest physical material. */
#define INLAY_CLASSIC_LEAF_PARTS                                                                   \
  (INLAY_LEAF_PART (INLAY_OP_LEAF_HIGHLIGHT) | INLAY_LEAF_PART (INLAY_OP_LEAF_MIRROR) |            \
   INLAY_LEAF_PART (INLAY_OP_LEAF_AMBIENT))

/* A mesh, and the objects that dress it alike. */
typedef struct {
  /* Of InlaySkin. None is empty. */
  GPtrArray *skins;
  /* Of guint: indices of the scene's objects. */
  GArray *objects;
} InlayModel;

typedef struct {
  InlayScene *scene;
  /* Of InlayModel. */
  GPtrArray *models;
} InlayCast;

#define INLAY_EVERY_OBJECT G_MAXUINT

typedef struct {
  /* NULL for all. If no object that is chosen wears it, the first is dressed in it. */
  const InlayNode *material;
  /* An index among the scene's objects, or INLAY_EVERY_OBJECT. */
  guint object;
  /* Whether surfaces that move are divided and moved. */
  gboolean moved;
  /* Whether to leave the objects out, and lay each material on the flat patch's unit square. */
  gboolean on_patch;
} InlayCasting;

/* Fails with INLAY_BAKE_ERROR_UNFIT if nothing is chosen. */
InlayCast *inlay_cast_new (const InlayDocument *document, InlayAssets *assets,
                           const InlayCasting *casting, GError **error);
void inlay_cast_free (InlayCast *self);
/* Adds to @losses the materials of @document that no object wears, unless @casting chose less than
 * everything. */
void inlay_cast_report_unworn (const InlayCast *self, const InlayDocument *document,
                               const InlayCasting *casting, GPtrArray *losses);

/* Tells of the progress of work that is done a skin at a time. */
typedef struct {
  /* For the work on the skin. */
  InlayRenderOptions options;
  const InlayRenderOptions *whole;
  guint n_done;
  guint n_skins;
} InlayCastProgress;

/* @self must stay where it is, and borrows @whole. Its owner counts up n_done. */
void inlay_cast_progress_init (InlayCastProgress *self, const InlayCast *cast,
                               const InlayRenderOptions *whole);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayCast, inlay_cast_free)

G_END_DECLS
