/* All that some shadow maps were drawn from, so that they are drawn again only when it changes. */
#pragma once

#include "core/gl/lights.h"

G_BEGIN_DECLS

typedef struct InlayGlCause InlayGlCause;

InlayGlCause *inlay_gl_cause_new (InlayGlDraws draws);
void inlay_gl_cause_free (InlayGlCause *self);

/* Only its place and its shape count. */
void inlay_gl_cause_add_light (InlayGlCause *self, InlayGlLight light);
gboolean inlay_gl_cause_equal (const InlayGlCause *a, const InlayGlCause *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayGlCause, inlay_gl_cause_free)

G_END_DECLS
