/* What a document says of its scene. core/scene fills in the rest from the default studio. */
#pragma once

#include "core/graph/mesh-options.h"

G_BEGIN_DECLS

#define INLAY_MAX_SUNS 8
/* Of all types together. */
#define INLAY_MAX_LIGHTS 4096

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
  InlayPrimitive draw;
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

typedef enum {
  INLAY_LIGHT_SUN,
  INLAY_LIGHT_POINT,
  INLAY_LIGHT_SPOT,
  INLAY_LIGHT_AREA,
} InlayLightType;

/* The fields are named after the file's keys. Angles are degrees. */
typedef struct {
  InlayLightType type;
  double color[3];
  /* The irradiance of a surface that faces the light: anywhere for a sun, and for the others at a
   * metre, as if they had no size. */
  double intensity;
  /* Points at a sun. */
  double direction[3];
  double position[3];
  /* What a spot or an area light shines at. */
  double target[3];
  /* Right across a sun's disc, or a spot's cone. */
  double angle;
  /* The outer share of a spot's angle, over which it fades. */
  double softness;
  /* Of a point or spot light. */
  double radius;
  /* An area light's width and height, and the way that its height runs. */
  double size[2];
  double up[3];
} InlayLightSettings;

/* The values of a light's "type", in the order of InlayLightType. NULL-terminated. */
const char *const *inlay_light_type_get_names (void);
/* The keys that a light of @type may have, "type" first. NULL-terminated. */
const char *const *inlay_light_type_get_keys (InlayLightType type);
/* A light that gives nothing but its type. */
InlayLightSettings inlay_light_type_get_defaults (InlayLightType type);

typedef struct {
  /* Multiplies the file, if there is one. */
  double color[3];
  /* A latitude-longitude image's path as written, or NULL. */
  const char *file;
} InlayEnvironmentSettings;

typedef struct {
  /* Of InlayObjectSettings. NULL if not given, which is not the same as empty. */
  GArray *objects;
  /* Of InlayLightSettings, with the indices of the file. NULL if not given. */
  GArray *lights;
  InlayCameraSettings camera;
  gboolean has_environment;
  InlayEnvironmentSettings environment;
  gboolean has_background;
  /* Linear, not premultiplied. */
  double background[4];
  /* The path, as written, of a picture that the camera sees over the background; or NULL. */
  const char *backplate;
} InlaySceneSettings;

#define INLAY_DEFAULT_MESH "sphere"

G_END_DECLS
