/* The surface shaders of one exported material: OpenPBR for each reflectance, mixed as its decals
 * blend them. */
#pragma once

#include "core/compile/channel-lowering.h"
#include "core/format/materialx/translate.h"

G_BEGIN_DECLS

typedef struct MxShaders MxShaders;

MxShaders *mx_shaders_new (MxTranslator *translator);
void mx_shaders_free (MxShaders *self);

/* These two follow an InlayObserver's calls. */
void mx_shaders_see_output (MxShaders *self, const InlayLowering *node, const InlayTerm *term);
void mx_shaders_see_blend (MxShaders *self, const InlayLowering *decal, const InlayBlend *blend);

/* Writes the top-level nodes, which end in a material called @name. @names has those in use. */
void mx_shaders_write (MxShaders *self, const InlayLowering *material, const InlaySurface *surface,
                       const char *name, GHashTable *names, GString *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MxShaders, mx_shaders_free)

G_END_DECLS
