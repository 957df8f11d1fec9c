/* Finds the font that a description or a file means. */
#pragma once

#include <pango/pango.h>

G_BEGIN_DECLS

#if !PANGO_VERSION_CHECK(1, 52, 0)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PangoContext, g_object_unref)
#endif

/* Returns a context, for this thread alone, that is unhinted and set to that font at @em units to
 * the em. With a @file, only the weight and style of @description count. If the family is not
 * installed, *@stand_in is set to the one that takes its place. */
PangoContext *inlay_font_context_new (const char *description, const char *file, double em,
                                      char **stand_in, GError **error);

G_END_DECLS
