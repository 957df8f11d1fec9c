/* A look from a COLLADA effect. */
#pragma once

#include "core/assets/mesh/reader/part.h"
#include "core/assets/mesh/source/collada-effect.h"

/* Leaves @look alone if @effect has no common profile. */
void collada_read_look (const ColladaEffect *effect, FileSearch *search, InlayLook *look);
