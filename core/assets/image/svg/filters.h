/* A filter as nested groups. Its source stays paths through every step that works point by point,
 * or that only moves it. What comes of a blur, or of any other step, is left to librsvg. */
#pragma once

#include "core/assets/image/svg/editor.h"

G_BEGIN_DECLS

typedef struct InlaySvgFilter InlaySvgFilter;

/* Returns NULL if nothing of @element would stay paths under the <filter> @definition. */
InlaySvgFilter *inlay_svg_filter_new (InlaySvgEditor *editor, xmlNode *definition,
                                      xmlNode *element);
void inlay_svg_filter_free (InlaySvgFilter *self);

/* Adds to @parent what the filter makes of the element, which has no other effects. Returns the
 * unfiltered copies of it that this took. */
GPtrArray *inlay_svg_filter_draw (InlaySvgFilter *self, xmlNode *parent);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlaySvgFilter, inlay_svg_filter_free)

G_END_DECLS
