#include "core/assets/image/profile.h"

#include "core/graph/srgb.h"

#include <lcms2.h>

/* Profiles that mean sRGB differ this much from it, by rounding and by their idea of D50. */
#define SRGB_TOLERANCE 0.002

static const float rec_709[4][2] = {
  { 0.64f, 0.33f }, { 0.3f, 0.6f }, { 0.15f, 0.06f }, { 0.3127f, 0.329f }
};

/* A curve for each channel, then a matrix: nearly every RGB profile, and every grey one. Little CMS
 * would resample these into a coarse table for 16-bit pixels, so we apply them ourselves. */
typedef struct {
  const cmsToneCurve *curves[3];
  /* Each primary in linear Rec. 709. */
  float primaries[3][3];
} Shaper;

G_DEFINE_AUTO_CLEANUP_FREE_FUNC (cmsHPROFILE, cmsCloseProfile, NULL)
G_DEFINE_AUTO_CLEANUP_FREE_FUNC (cmsHTRANSFORM, cmsDeleteTransform, NULL)

static cmsHPROFILE
open_profile (const InlayImage *image)
{
  if (image->profile == NULL)
    return NULL;
  return cmsOpenProfileFromMem (g_bytes_get_data (image->profile, NULL),
                                g_bytes_get_size (image->profile));
}

static cmsHPROFILE
create_linear_profile (const float xy[4][2])
{
  cmsCIExyYTRIPLE primaries = { { xy[0][0], xy[0][1], 1 },
                                { xy[1][0], xy[1][1], 1 },
                                { xy[2][0], xy[2][1], 1 } };
  cmsToneCurve *identity = cmsBuildGamma (NULL, 1);
  cmsHPROFILE profile = cmsCreateRGBProfile (&(cmsCIExyY){ xy[3][0], xy[3][1], 1 }, &primaries,
                                             (cmsToneCurve *[]){ identity, identity, identity });
  cmsFreeToneCurve (identity);
  return profile;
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
  g_auto (cmsHPROFILE) target = create_linear_profile (rec_709);
  g_auto (cmsHTRANSFORM) transform = cmsCreateTransform (
      profile, TYPE_RGB_FLT, target, TYPE_RGB_FLT, INTENT_RELATIVE_COLORIMETRIC, 0);
  if (transform != NULL)
    cmsDoTransform (transform, unit, shaper->primaries, 3);
  return transform != NULL;
}

static inline float
mix_primaries (const Shaper *shaper, const float *own, guint channel)
{
  return own[0] * shaper->primaries[0][channel] + own[1] * shaper->primaries[1][channel] +
         own[2] * shaper->primaries[2][channel];
}

static gboolean
has_srgb_primaries (const Shaper *shaper)
{
  gboolean same = TRUE;
  for (guint c = 0; c < 3; c++) {
    for (guint i = 0; i < 3; i++)
      same &= fabsf (shaper->primaries[c][i] - (float) (c == i)) < SRGB_TOLERANCE;
  }
  return same;
}

/* An image tagged as sRGB must give exactly what an untagged one does. */
static gboolean
is_srgb (const Shaper *shaper)
{
  gboolean same = has_srgb_primaries (shaper);
  for (guint c = 0; c < 3; c++) {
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
      float value = 0.5f + mix_primaries (shaper, own, c);
      texel[c] = value > 0 ? (guint16) MIN (value, G_MAXUINT16) : 0;
    }
  }
}

/* For profiles made of tables. Leaves the fourth channel alone. */
static gboolean
convert_to_srgb (cmsHPROFILE profile, cmsUInt32Number format, InlayImage *image)
{
  g_auto (cmsHPROFILE) srgb = cmsCreate_sRGBProfile ();
  /* Without compensation, the blackest ink would be a dark grey. */
  g_auto (cmsHTRANSFORM) transform =
      cmsCreateTransform (profile, format, srgb, TYPE_RGBA_16, INTENT_RELATIVE_COLORIMETRIC,
                          cmsFLAGS_BLACKPOINTCOMPENSATION);
  if (transform == NULL)
    return FALSE;

  const InlayTextureLevel *level = &image->texture->levels[0];
  cmsDoTransform (transform, level->texels, level->texels,
                  inlay_texture_level_count_texels (level));
  image->has_16_bits = TRUE;
  return TRUE;
}

InlayEncoding
inlay_image_apply_profile (InlayImage *image)
{
  g_auto (cmsHPROFILE) profile = open_profile (image);
  if (profile == NULL)
    return INLAY_ENCODING_SRGB;

  Shaper shaper;
  if (!read_shaper (profile, &shaper)) {
    convert_to_srgb (profile, TYPE_RGBA_16, image);
    return INLAY_ENCODING_SRGB;
  }
  if (is_srgb (&shaper))
    return INLAY_ENCODING_SRGB;
  apply_shaper (&shaper, image);
  return INLAY_ENCODING_LINEAR;
}

void
inlay_image_apply_primaries (InlayImage *image)
{
  g_auto (cmsHPROFILE) profile = open_profile (image);
  Shaper shaper;
  if (profile == NULL || !read_shaper (profile, &shaper) || has_srgb_primaries (&shaper))
    return;

  const InlayTextureLevel *level = &image->texture->levels[0];
  float *texel = level->texels;
  for (gsize n = inlay_texture_level_count_texels (level); n > 0; n--, texel += 4) {
    const float own[3] = { texel[0], texel[1], texel[2] };
    for (guint c = 0; c < 3; c++) {
      float value = mix_primaries (&shaper, own, c);
      texel[c] = value > 0 ? value : 0;
    }
  }
}

void
inlay_image_convert_inks (InlayImage *image)
{
  g_auto (cmsHPROFILE) profile = open_profile (image);
  gboolean converted = profile != NULL && convert_to_srgb (profile, TYPE_CMYK_16, image);
  g_clear_pointer (&image->profile, g_bytes_unref);
  image->has_16_bits = TRUE;

  const InlayTextureLevel *level = &image->texture->levels[0];
  guint16 *texel = level->texels;
  for (gsize n = inlay_texture_level_count_texels (level); n > 0; n--, texel += 4) {
    /* With no profile, the inks are taken for perfect filters. */
    for (guint c = 0; !converted && c < 3; c++)
      texel[c] = (guint) (G_MAXUINT16 - texel[c]) * (G_MAXUINT16 - texel[3]) / G_MAXUINT16;
    texel[3] = G_MAXUINT16;
  }
}

GBytes *
inlay_profile_new_for_chromaticities (const float xy[4][2])
{
  g_auto (cmsHPROFILE) profile = create_linear_profile (xy);
  cmsUInt32Number size = 0;
  if (profile == NULL || !cmsSaveProfileToMem (profile, NULL, &size))
    return NULL;

  gpointer data = g_malloc0 (size);
  cmsSaveProfileToMem (profile, data, &size);
  return g_bytes_new_take (data, size);
}
