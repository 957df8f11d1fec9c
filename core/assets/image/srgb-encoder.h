/* From linear light to the nearest 8-bit sRGB code, by table. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Two sRGB codes are at least 1 / 3295 apart in linear light, so at most one begins in a bucket. */
#define INLAY_SRGB_BUCKETS 4096

typedef struct {
  guint8 first_code[INLAY_SRGB_BUCKETS + 1];
  /* The linear value from which the next code is the nearer. */
  float code_end[256];
} InlaySrgbEncoder;

const InlaySrgbEncoder *inlay_srgb_encoder_get (void);

/* @linear is from 0 to 1. */
static inline guint8
inlay_srgb_encoder_run (const InlaySrgbEncoder *self, float linear)
{
  guint code = self->first_code[(int) (linear * INLAY_SRGB_BUCKETS)];
  return code + (linear >= self->code_end[code]);
}

/* NaN becomes 0. */
static inline float
inlay_saturate (float value)
{
  float positive = value > 0 ? value : 0;
  return positive < 1 ? positive : 1;
}

G_END_DECLS
