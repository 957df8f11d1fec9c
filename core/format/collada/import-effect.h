/* A graph from an effect. */
#pragma once

#include "core/assets/mesh/source/collada-effect.h"
#include "core/format/draft.h"

/* Builds the material that @draft has begun. */
void inlay_collada_import_effect (InlayDraft *draft, const ColladaEffect *effect);
