/* Runs Assimp on a file, within a budget of time and memory that grows with the bytes it reads. */
#pragma once

#include <assimp/scene.h>

#include "core/assets/mesh/reader/part.h"

typedef enum {
  FORMAT_UNKNOWN,
  FORMAT_OBJ,
  FORMAT_GLTF,
  FORMAT_STL,
  FORMAT_PLY,
  FORMAT_COLLADA,
} Format;

typedef struct {
  const char *path;
  Format format;
  FileSearch *search;
  /* Triangulated, with v upwards, in the file's own unit and with its own up axis. */
  const struct aiScene *scene;
  /* Metres to the file's unit. */
  double unit;
  InlayUpAxis up_axis;
  /* For an OBJ file: from a material's name to its InlayLook. */
  GHashTable *looks;
  /* Of Part. */
  GArray *parts;
  /* For each of Assimp's materials, an index among those. */
  guint *part_of_material;
} Import;

Format format_for_path (const char *path);

/* @path is absolute, and of a known format. Nothing that this fills in is ever freed. */
gboolean import_file (Import *self, const char *path, GError **error);
