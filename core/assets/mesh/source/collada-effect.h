/* What a COLLADA effect's common profile says. Assimp loses parameters, many images, and which way
 * transparency runs, so effects are read here. */
#pragma once

#include "core/assets/mesh/source/conventions.h"
#include "core/assets/mesh/source/xml.h"

/* What the effects of one file share. */
typedef struct {
  /* By id. */
  GHashTable *effects;
  GHashTable *images;
  const char *tool;
  /* Whether the exporter took <transparency> at its word, when by the standard it is opacity. */
  gboolean inverts;
} ColladaLibrary;

void collada_library_init (ColladaLibrary *self, xmlNode *root);
void collada_library_clear (ColladaLibrary *self);

/* Call it for each <material>, in order. */
const char *collada_name_part (PartNames *names, xmlNode *material);

typedef struct {
  const ColladaLibrary *library;
  xmlNode *element;
  /* NULL if it has no common profile. */
  xmlNode *profile;
  /* The <newparam>s, and the <setparam>s that replace them. */
  GHashTable *parameters;
} ColladaEffect;

/* @instance is an <instance_effect>. It and @element may be NULL. */
void collada_effect_init (ColladaEffect *self, const ColladaLibrary *library, xmlNode *element,
                          xmlNode *instance);
void collada_effect_clear (ColladaEffect *self);

/* One input, such as <diffuse>. What it does not have is NULL. */
typedef struct {
  xmlNode *element;
  /* The element that holds its numbers, in place or in a parameter. Those not read are 1. */
  xmlNode *value;
  double numbers[4];
  guint n_numbers;

  xmlNode *texture;
  xmlNode *image;
  /* The image's path as written, or "". */
  const char *reference;
  /* The sampler's words for u and v, or "". */
  const char *wraps[2];
  /* The repeats and offsets are Maya's extension, which other exporters write too. */
  double uv_scale[2];
  double uv_offset[2];
} ColladaTerm;

ColladaTerm collada_effect_get_term (const ColladaEffect *self, const char *name);
/* "A_ONE" or the like, or "" if the effect does not say. */
const char *collada_effect_get_opaque_mode (const ColladaEffect *self);
/* Whether its <transparency> is known to be written the wrong way round. */
gboolean collada_effect_is_inverted (const ColladaEffect *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ColladaLibrary, collada_library_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ColladaEffect, collada_effect_clear)
