/* How finely to divide: each function here is an InlaySpacingFunc. */
#pragma once

#include "core/scene/scene.h"
#include "core/scene/shot.h"

G_BEGIN_DECLS

/* @spacing points to a float. */
float inlay_even_spacing (const vec3 place, gconstpointer spacing);

/* Of many objects that share a mesh, those that look largest decide for all. */
#define INLAY_MAX_JUDGED_OBJECTS 8

typedef struct {
  /* From object space to the camera's: right, up and forward. */
  float to_view[3][4];
  /* The most that the object is enlarged by, along any axis. */
  float scale;
  /* The spacing at its middle. */
  float typical;
} InlayJudgedObject;

/* A few pixels, as a shot sees the objects that share a mesh. */
typedef struct {
  const InlayShot *shot;
  /* Half of the picture's width and height: in metres, or in perspective at a distance of one. */
  float reach[2];
  float finest;
  InlayJudgedObject objects[INLAY_MAX_JUDGED_OBJECTS];
  guint n_objects;
} InlayShotSpacing;

/* It borrows @shot. @objects holds InlayObject pointers. */
InlayShotSpacing inlay_shot_spacing_make (const InlayShot *shot, const GPtrArray *objects);
float inlay_shot_spacing (const vec3 place, gconstpointer shot_spacing);

G_END_DECLS
