#pragma once

#include "core/format/pack.h"

typedef struct {
  const InlayPackJob *job;
  /* The job's, made absolute. */
  char *folder;
  /* From each original's path to that of its copy. */
  GHashTable *copies;
  /* The paths that have been staged. */
  GHashTable *staged;
  /* The targets of the drawings that have been looked through. */
  GHashTable *drawings;
  /* From a font's description to the interned path of its file, or to NULL. */
  GHashTable *fonts;
  /* The first failure. Nothing is written after it. */
  GError *error;
} InlayPacker;

/* These make the target's folder, and do nothing for a target that has been staged. */
void inlay_packer_add (InlayPacker *self, const char *target, gconstpointer data, gsize size);
void inlay_packer_copy (InlayPacker *self, const char *path, const char *target);

/* Whether the file is an SVG drawing that may refer to others. */
gboolean inlay_pack_is_drawing (const char *path);
/* As inlay_packer_copy(), but what a drawing shows is laid out beside it as it was. */
void inlay_packer_copy_with_parts (InlayPacker *self, const char *path, const char *target);

/* Gives each text node that uses an installed font that font's file. */
void inlay_packer_pin_fonts (InlayPacker *packer, InlayDocument *document);
/* Fills INLAY_PACKED_FONTS with what that leaves: the fonts that a group's input chooses, and those
 * that fill in characters. */
void inlay_packer_copy_other_fonts (InlayPacker *packer);
