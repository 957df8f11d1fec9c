/* One of a file's materials. */
#pragma once

#include "core/assets/mesh/mesh.h"
#include "core/assets/mesh/source/file-search.h"

typedef struct {
  /* Valid UTF-8. */
  char *name;
  InlayLook look;
  /* Which of the mesh's sets of uvs its colour image follows. */
  guint uv_set;
  guint n_triangles;
} Part;

/* A neutral grey part. @name may be any bytes. */
Part part_new (const char *name);

/* What OBJ and COLLADA say of a surface, besides its colours. References are "" if absent. */
typedef struct {
  float specular[3];
  float exponent;
  const char *color_reference;
  const char *emission_reference;
  const char *opacity_reference;
} ClassicShading;

/* Sets the roughness and the images. An image that is found takes the place of its colour. */
void look_apply_classic (InlayLook *self, const ClassicShading *shading, FileSearch *search);

/* Brings whatever numbers a file held into range. */
void look_make_sound (InlayLook *self);
