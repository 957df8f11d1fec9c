/* Says which squares of a picture are quiet enough to need no more samples. A square is judged by
 * its own pixels alone, at fixed counts, so threads and regions never change when it stops. */
#pragma once

#include "core/assets/image/picture.h"

G_BEGIN_DECLS

#define INLAY_NOISE_SQUARE 16

typedef struct InlayNoiseMeter InlayNoiseMeter;

/* Squares that @region does not touch are quiet from the start. */
InlayNoiseMeter *inlay_noise_meter_new (guint width, guint height, InlayRegion region,
                                        double level);
void inlay_noise_meter_free (InlayNoiseMeter *self);

/* The first count of samples above @n_samples at which it must be shown the picture. */
guint inlay_noise_meter_get_next_count (guint n_samples);
/* Returns whether every square is now quiet. */
gboolean inlay_noise_meter_judge (InlayNoiseMeter *self, const InlayPicture *picture);
gboolean inlay_noise_meter_is_quiet_at (const InlayNoiseMeter *self, guint x, guint y);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayNoiseMeter, inlay_noise_meter_free)

G_END_DECLS
