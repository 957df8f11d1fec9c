#include "core/assets/image/srgb-encoder.h"

#include "core/graph/srgb.h"

const InlaySrgbEncoder *
inlay_srgb_encoder_get (void)
{
  static InlaySrgbEncoder encoder;
  static gsize ready;

  if (g_once_init_enter (&ready)) {
    for (guint code = 0; code < 256; code++)
      encoder.code_end[code] = (float) inlay_srgb_decode ((code + 0.5) / 255);
    for (guint bucket = 0, code = 0; bucket <= INLAY_SRGB_BUCKETS; bucket++) {
      code += (float) bucket / INLAY_SRGB_BUCKETS >= encoder.code_end[code];
      encoder.first_code[bucket] = code;
    }
    g_once_init_leave (&ready, 1);
  }
  return &encoder;
}
