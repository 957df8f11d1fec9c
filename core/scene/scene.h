/* What both back ends draw. It no longer refers to its document, and is immutable, so any thread
 * may hold a reference. */
#pragma once

#include "core/compile/state.h"
#include "core/scene/camera.h"
#include "core/scene/environment.h"
#include "core/scene/light.h"

G_BEGIN_DECLS

/* One pass of a material. Objects wear the first, and the others follow it in the scene's list. */
typedef struct {
  /* The material node's name, interned; NULL for a look that a mesh file brought. */
  const char *name;
  InlayProgram *program;
  /* See InlayPass. */
  InlayProgram *source;
  InlayState state;
  /* How many passes the material has, counting this one; 0 in all but its first. */
  guint n_passes;
} InlayMaterial;

typedef struct {
  InlayMesh *mesh;
  /* Column-major, and always invertible. */
  float to_world[4][4];
  float to_object[4][4];
  /* For each part of the mesh, an index into the scene's materials. */
  guint *materials;
  InlayPrimitive draw;
  /* The index of the object that stands for its mesh's wires, or 0 if there are none. */
  guint wires;
} InlayObject;

typedef struct {
  InlayObject *objects;
  guint n_objects;
  /* This many more follow those, for the meshes' wires. They are only drawn. */
  guint n_wires;
  InlayMaterial *materials;
  guint n_materials;
  InlaySun suns[INLAY_MAX_SUNS];
  guint n_suns;
  /* The other lights, but for those that are black. */
  InlayLamp *lamps;
  guint n_lamps;
  InlayEnvironment *environment;
  /* Multiplies the environment. */
  vec3 environment_color;
  /* Whether the camera sees @background, which is premultiplied, in the environment's place. */
  gboolean has_background;
  float background[4];
  /* Fills the frame in front of that; or NULL. It counts only with @has_background. */
  InlayTexture *backplate;
  /* The world-space box around the objects. */
  vec3 low;
  vec3 high;
  /* The same, before any surface moved. */
  InlayBox rest_box;
  InlayCameraSettings camera;
} InlayScene;

static inline guint
inlay_scene_count_drawn (const InlayScene *self)
{
  return self->n_objects + self->n_wires;
}

/* An object whose mesh cannot be read is left out, and an unreadable environment is the studio's:
 * inlay_check_document() reports those. Fails only if a material is past the compiler's limits. */
InlayScene *inlay_scene_new (const InlayDocument *document, InlayAssets *assets,
                             InlayCompileFlags flags, GError **error);

/* A copy of @other in which each object has its entry of @meshes, unless that is NULL. */
InlayScene *inlay_scene_new_with_meshes (const InlayScene *other, InlayMesh *const *meshes);

/* Bytes that are equal for the objects of a scene that have the same mesh and materials. */
GBytes *inlay_object_get_outfit (const InlayObject *self);

InlayScene *inlay_scene_ref (InlayScene *self);
void inlay_scene_unref (InlayScene *self);

/* The document's camera. What it leaves out frames the objects in a picture @aspect times as wide
 * as it is high. */
InlayCamera inlay_scene_get_camera (const InlayScene *self, float aspect);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayScene, inlay_scene_unref)

G_END_DECLS
