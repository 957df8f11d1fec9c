/* The fonts that a pack holds beside its document, for texts that one font file cannot draw. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define INLAY_PACKED_FONTS "packed-fonts"

/* The folder in @home, a document's INLAY_PACKED_FONTS, for a text with that font and that @file,
 * which may be NULL. Given as a font file, it stands for its files in the order of their names. */
char *inlay_packed_fonts_get_folder (const char *home, const char *description, const char *file);

G_END_DECLS
