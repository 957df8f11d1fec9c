/* From a file's materials to parts with looks. */
#pragma once

#include "core/assets/mesh/reader/import.h"

typedef struct {
  /* Valid UTF-8. */
  char *name;
  InlayLook look;
  /* Which of the mesh's sets of uvs its colour image follows. */
  guint uv_set;
  guint n_triangles;
} Part;

typedef struct {
  /* Of Part. */
  GArray *parts;
  /* For each of Assimp's materials, an index among those. */
  guint *part_of_material;
} Looks;

void looks_read (Looks *self, const Import *import);
