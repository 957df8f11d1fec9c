/* Gives a scene the geometry that its materials ask for: meshes moved by `moves_surface`, and
 * surveyed for `occlusion` and `curvature`. Both back ends draw the result as any other scene.
 * docs/displacement.md explains how.
 *
 * Each function returns a new reference: to @scene itself, if no material asks for anything or it
 * has its detail already. */
#pragma once

#include "core/assets/parallel.h"
#include "core/scene/scene.h"
#include "core/scene/shot.h"

G_BEGIN_DECLS

/* The longest edge of a moved surface, in a shot; and in a draft, against the mesh's diagonal. */
#define INLAY_DETAIL_EDGE_PIXELS 3
#define INLAY_DETAIL_DRAFT_EDGE (1.0f / 256)

/* The most triangles that are added to a scene, shared evenly by its different meshes. */
#define INLAY_DETAIL_SHOT_BUDGET 4000000
#define INLAY_DETAIL_DRAFT_BUDGET 200000
#define INLAY_DETAIL_SURVEY_BUDGET 400000

/* As fine as @shot needs. If @workers are cancelled, the result is unfinished. */
InlayScene *inlay_detail_for_shot (InlayScene *scene, const InlayShot *shot,
                                   const InlayWorkers *workers);

/* Keeps the meshes of the last draft. One thread at a time may use it. */
typedef struct InlayDetailCache InlayDetailCache;

InlayDetailCache *inlay_detail_cache_new (void);
void inlay_detail_cache_free (InlayDetailCache *self);

/* The same from every side, for a preview. Meshes whose materials shift them as in the
 * last draft of @cache, which may be NULL, are the very same. */
InlayScene *inlay_detail_draft (InlayScene *scene, InlayDetailCache *cache);

/* For a drag, at no cost: @scene on the meshes of an @earlier draft. Its shading is its own, but
 * its shape is stale until it is drafted itself. Returns NULL unless only values have changed, and
 * of the materials that move a surface, only some that follow their mesh, as a sticker's does. */
InlayScene *inlay_detail_borrow (const InlayScene *scene, const InlayScene *earlier);

/* A draft on which @program, unless it is NULL, can be run too. */
InlayScene *inlay_detail_for_probe (InlayScene *scene, const InlayProgram *program);

/* A draft that is fit only to be measured and framed. */
InlayScene *inlay_detail_outline (InlayScene *scene);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayDetailCache, inlay_detail_cache_free)

G_END_DECLS
