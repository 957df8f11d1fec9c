/* A small picture of a node's reflectance, or else of its first output, from the CPU back end. Any
 * thread may make one. */
#pragma once

#include "core/compile/compile.h"

G_BEGIN_DECLS

#define CANVAS_THUMBNAIL_SIZE 96

/* All that a picture depends on. */
typedef struct CanvasSubject CanvasSubject;

/* NULL if the node cannot be compiled. @scale is the square's side and the ball's radius, in
 * metres. */
CanvasSubject *canvas_subject_new (const InlayDocument *document, const InlayNode *node,
                                   InlayAssets *assets, float scale);
void canvas_subject_free (CanvasSubject *self);
/* Either may be NULL. */
gboolean canvas_subject_equal (const CanvasSubject *a, const CanvasSubject *b);

/* Rows of sRGB bytes with straight alpha, from the top. */
GBytes *canvas_subject_render (const CanvasSubject *self);

G_END_DECLS
