/* What a document says of its scene. core/scene fills in the rest from the default studio. */
#pragma once

#include "core/assets/mesh/mesh-options.h"

G_BEGIN_DECLS

#define INLAY_MAX_SUNS 8

/* Strings are interned, and NULL where not given. */
typedef struct {
  /* The name in the mesh file. */
  const char *part;
  /* The name of a material node. */
  const char *material;
} InlayMaterialBinding;

typedef struct {
  /* A built-in mesh's name, or a path as written. "sphere" where not given. */
  const char *mesh;
  InlayMeshOptions mesh_options;
  /* With neither this nor bindings, the object wears the document's first material. */
  const char *material;
  /* Of InlayMaterialBinding, or NULL. Parts not named keep the look that their file gives them. */
  GArray *bindings;
  double position[3];
  /* Degrees about X, then Y, then Z. */
  double rotation[3];
  double scale[3];
} InlayObjectSettings;

typedef struct {
  gboolean has_position;
  gboolean has_target;
  double position[3];
  double target[3];
  double up[3];
  /* Vertical, in degrees. */
  double fov;
  /* If above zero, the camera is orthographic and sees this many metres from top to bottom. */
  double height;
} InlayCameraSettings;

typedef struct {
  /* Points at the sun. */
  double direction[3];
  double color[3];
  /* Irradiance. */
  double intensity;
} InlaySunSettings;

typedef struct {
  /* Multiplies the file, if there is one. */
  double color[3];
  /* A latitude-longitude image's path as written, or NULL. */
  const char *file;
} InlayEnvironmentSettings;

typedef struct {
  /* Of InlayObjectSettings. NULL if not given, which is not the same as empty. */
  GArray *objects;
  /* Of InlaySunSettings. NULL if not given. */
  GArray *suns;
  InlayCameraSettings camera;
  gboolean has_environment;
  InlayEnvironmentSettings environment;
  gboolean has_background;
  /* Linear, not premultiplied. */
  double background[4];
} InlaySceneSettings;

G_END_DECLS
