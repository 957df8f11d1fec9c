/* Says what some filters mean in terms that librsvg knows, or that leave cleaner edges. */
#pragma once

#include "core/assets/image/svg/editor.h"

G_BEGIN_DECLS

/* Whether all that @element hands to its filter is known to be opaque, but for its edges. */
gboolean inlay_svg_is_opaque (const InlaySvgEditor *editor, xmlNode *element);

/* librsvg 2.54 does not know feDropShadow, and draws nothing of what has one. Returns @drawing with
 * each as the steps that it stands for, or NULL if it has none. */
GString *inlay_svg_spell_out_shadows (const GString *drawing);

/* For a @filter whose source is opaque. */
void inlay_svg_recast_figma_shadows (xmlNode *filter);

G_END_DECLS
