#include "core/assets/image/profile.h"

#include "core/assets/image/srgb.h"

#include <lcms2.h>

/* Profiles that mean sRGB differ this much from it, by rounding and by their idea of D50. */
#define SRGB_TOLERANCE 0.002

/* A curve for each channel, then a matrix: nearly every RGB profile, and every grey one. Little CMS
 * would resample these into a coarse table for 16-bit pixels, so we apply them ourselves. */
typedef struct {
  const cmsToneCurve *curves[3];
  /* Each primary in linear Rec. 709. */
  float primaries[3][3];
} Shaper;

static cmsHTRANSFORM
create_transform_to_srgb (cmsHPROFILE profile, cmsUInt32Number format, gboolean linear)
{
  cmsHPROFILE srgb = cmsCreate_sRGBProfile ();
  if (linear) {
    cmsToneCurve *identity = cmsBuildGamma (NULL, 1);
    cmsWriteTag (srgb, cmsSigRedTRCTag, identity);
    cmsWriteTag (srgb, cmsSigGreenTRCTag, identity);
    cmsWriteTag (srgb, cmsSigBlueTRCTag, identity);
    cmsFreeToneCurve (identity);
  }
  cmsHTRANSFORM transform = cmsCreateTransform (
      profile, format, srgb, format, INTENT_RELATIVE_COLORIMETRIC, cmsFLAGS_HIGHRESPRECALC);
  cmsCloseProfile (srgb);
  return transform;
}

static gboolean
read_shaper (cmsHPROFILE profile, Shaper *shaper)
{
  static const float unit[3][3] = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } };
  static const cmsTagSignature tags[] = { cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag };
  gboolean grey = cmsGetColorSpace (profile) == cmsSigGrayData;
  for (guint c = 0; c < 3; c++) {
    shaper->curves[c] = cmsReadTag (profile, grey ? cmsSigGrayTRCTag : tags[c]);
    if (shaper->curves[c] == NULL)
      return FALSE;
  }
  memcpy (shaper->primaries, unit, sizeof unit);
  if (grey)
    return TRUE;

  if (cmsIsCLUT (profile, INTENT_PERCEPTUAL, LCMS_USED_AS_INPUT))
    return FALSE;
  cmsHTRANSFORM transform = create_transform_to_srgb (profile, TYPE_RGB_FLT, TRUE);
  if (transform == NULL)
    return FALSE;
  cmsDoTransform (transform, unit, shaper->primaries, 3);
  cmsDeleteTransform (transform);
  return TRUE;
}

/* An image tagged as sRGB must give exactly what an untagged one does. */
static gboolean
is_srgb (const Shaper *shaper)
{
  gboolean same = TRUE;
  for (guint c = 0; c < 3; c++) {
    for (guint i = 0; i < 3; i++)
      same &= fabsf (shaper->primaries[c][i] - (float) (c == i)) < SRGB_TOLERANCE;
    for (guint i = 1; i < 16; i++) {
      float encoded = (float) i / 16;
      float linear = cmsEvalToneCurveFloat (shaper->curves[c], encoded);
      same &= fabs (linear - inlay_srgb_decode (encoded)) < SRGB_TOLERANCE / 4;
    }
  }
  return same;
}

static void
apply_shaper (const Shaper *shaper, const InlayImage *image)
{
  guint shift = image->has_16_bits ? 0 : 8;
  gsize last = G_MAXUINT16 >> shift;
  g_autofree float *table = g_new (float, 3 * (last + 1));
  for (gsize i = 0; i <= last; i++) {
    for (guint c = 0; c < 3; c++)
      table[3 * i + c] =
          G_MAXUINT16 * cmsEvalToneCurveFloat (shaper->curves[c], (float) i / (float) last);
  }

  const InlayTextureLevel *level = &image->texture->levels[0];
  guint16 *texel = level->texels;
  for (gsize n = inlay_texture_level_count_texels (level); n > 0; n--, texel += 4) {
    float own[3];
    for (guint c = 0; c < 3; c++)
      own[c] = table[(gsize) 3 * (texel[c] >> shift) + c];
    for (guint c = 0; c < 3; c++) {
      float value = 0.5f + own[0] * shaper->primaries[0][c] + own[1] * shaper->primaries[1][c] +
                    own[2] * shaper->primaries[2][c];
      texel[c] = value > 0 ? (guint16) MIN (value, G_MAXUINT16) : 0;
    }
  }
}

static void
convert_to_srgb (cmsHPROFILE profile, InlayImage *image)
{
  cmsHTRANSFORM transform = create_transform_to_srgb (profile, TYPE_RGBA_16, FALSE);
  if (transform == NULL)
    return;

  const InlayTextureLevel *level = &image->texture->levels[0];
  cmsDoTransform (transform, level->texels, level->texels,
                  inlay_texture_level_count_texels (level));
  cmsDeleteTransform (transform);
  image->has_16_bits = TRUE;
}

InlayEncoding
inlay_image_apply_profile (InlayImage *image)
{
  cmsHPROFILE profile = cmsOpenProfileFromMem (g_bytes_get_data (image->profile, NULL),
                                               g_bytes_get_size (image->profile));
  if (profile == NULL)
    return INLAY_ENCODING_SRGB;

  InlayEncoding result = INLAY_ENCODING_SRGB;
  Shaper shaper;
  if (!read_shaper (profile, &shaper)) {
    convert_to_srgb (profile, image);
  } else if (!is_srgb (&shaper)) {
    apply_shaper (&shaper, image);
    result = INLAY_ENCODING_LINEAR;
  }
  cmsCloseProfile (profile);
  return result;
}
