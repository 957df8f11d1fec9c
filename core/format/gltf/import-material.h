/* A graph from a glTF material. */
#pragma once

#include "core/assets/mesh/source/gltf-text.h"
#include "core/format/draft.h"

typedef struct {
  InlayDraft *draft;
  json_object *root;
  /* A GLB's own buffer, or NULL. */
  GBytes *buffer;
} InlayGltfSource;

/* Builds the material that the draft has begun. */
void inlay_gltf_import_material (const InlayGltfSource *source, json_object *json);

/* These report a member of the wrong type, and then leave the default. */
double inlay_gltf_read_number (const InlayGltfSource *source, json_object *owner, const char *key,
                               double otherwise);
void inlay_gltf_read_numbers (const InlayGltfSource *source, json_object *owner, const char *key,
                              double *numbers, guint count);
/* @info is a material's reference to a texture, or NULL. */
InlayMap inlay_gltf_read_map (const InlayGltfSource *source, json_object *info);
/* The set of uvs that it follows. */
int inlay_gltf_get_uv_set (json_object *info);
json_object *inlay_gltf_get_extension (json_object *owner, const char *name);
