/* Text, set by Pango and drawn as a distance field. Immutable, so any thread may hold a reference.
 * Most callers want the cache in core/assets/assets.h. */
#pragma once

#include "core/assets/text/distance-field.h"

G_BEGIN_DECLS

#define INLAY_LETTERING_MAX_CHARACTERS 2000

/* The text is at fault. An error in any other domain is the font's. */
#define INLAY_LETTERING_ERROR (inlay_lettering_error_quark ())
GQuark inlay_lettering_error_quark (void);

typedef enum {
  INLAY_LETTERING_ERROR_ENCODING,
  INLAY_LETTERING_ERROR_TOO_LARGE,
} InlayLetteringError;

typedef struct {
  /* Plain text, never markup. */
  const char *text;
  /* A Pango description, whose size is ignored. */
  const char *font;
  /* An absolute path, or NULL. */
  const char *font_file;
  /* How short lines stand: 0 to the left, 1 to the right. */
  double align;
  /* In ems: what is added between letters, and from one baseline to the next. */
  double letter_spacing;
  double line_spacing;
} InlayTypesetting;

typedef struct {
  /* The block of text is in its middle. */
  InlayDistanceField field;
  double texels_per_em;
  /* The size of the block, in ems. It holds the lines and all their ink. */
  double width;
  double height;
  /* The family that was used because the one asked for is not installed; or NULL. */
  char *stand_in;
  /* How many characters no font has. They are drawn as boxes. */
  guint n_missing;
} InlayLettering;

InlayLettering *inlay_lettering_new (const InlayTypesetting *setting, GError **error);
/* Draws nothing, and needs no font. */
InlayLettering *inlay_lettering_new_blank (void);
InlayLettering *inlay_lettering_ref (InlayLettering *self);
void inlay_lettering_unref (InlayLettering *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayLettering, inlay_lettering_unref)

G_END_DECLS
