#pragma once

#include <cglm/types.h>
#include <glib.h>

G_BEGIN_DECLS

typedef struct {
  vec3 position;
  vec3 target;
  vec3 up;
  /* Vertical, in degrees. */
  float fov;
  /* If above zero, the camera is orthographic and sees this many metres from top to bottom. */
  float height;
} InlayCamera;

/* A right-handed orthonormal frame, whatever the camera: @up may be parallel to the view. */
void inlay_camera_get_frame (const InlayCamera *self, vec3 right, vec3 up, vec3 forward);

G_END_DECLS
