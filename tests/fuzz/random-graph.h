/* Documents made by chance from the node registry. */
#pragma once

#include "core/graph/document.h"

/* The same @seed gives the same document, which has one material and may be invalid. Its images
 * are the file at @image.
 *
 * A @twin other than 0 differs from it only as rounding might: see random_graph_nudge(). */
InlayDocument *random_graph_new (guint32 seed, guint32 twin, const char *image);

/* Moves @number by up to one part in 100,000, which is about as far as a driver's sine or power
 * may lie from the CPU's. */
double random_graph_nudge (double number, GRand *random);
