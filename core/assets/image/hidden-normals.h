/* A normal map that is cut out by its alpha has whatever its exporter left beyond the outline, most
 * often black. Filtered in with the normals, that would draw a line round the artwork. */
#pragma once

#include "core/assets/image/readers.h"

G_BEGIN_DECLS

/* Makes such a map flat under alpha 0. Any other image stays as it is, and so does a map whose
 * normals go on there, since its alpha is then a fourth number. */
void inlay_image_flatten_hidden_normals (InlayImage *image);

G_END_DECLS
