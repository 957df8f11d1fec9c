/* The properties that an SVG element sets on itself: by attribute, by `style`, or by a rule for one
 * class or id, which is all that drawing programs write. */
#pragma once

#include "core/assets/image/svg/elements.h"

G_BEGIN_DECLS

typedef struct InlaySvgStyle InlaySvgStyle;

InlaySvgStyle *inlay_svg_style_new (void);
void inlay_svg_style_free (InlaySvgStyle *self);

/* Returns FALSE if the sheet may set an effect in a way that is not understood. */
gboolean inlay_svg_style_add_sheet (InlaySvgStyle *self, const char *sheet);

/* Returns NULL if the element does not set it. */
char *inlay_svg_style_get (const InlaySvgStyle *self, const xmlNode *element, const char *property);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlaySvgStyle, inlay_svg_style_free)

G_END_DECLS
