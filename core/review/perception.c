#include "core/review/perception.h"

#include <math.h>

#define REACH 2

static float *
pixel_at (const InlayPicture *picture, guint x, guint y)
{
  return picture->pixels + 4 * ((gsize) y * picture->width + x);
}

/* A binomial filter along one axis, of what a screen could show. */
static InlayPicture *
blur_along (const InlayPicture *picture, gboolean across)
{
  static const float weights[2 * REACH + 1] = { 1 / 16.0f, 4 / 16.0f, 6 / 16.0f, 4 / 16.0f,
                                                1 / 16.0f };
  InlayPicture *blurred = inlay_picture_new (picture->width, picture->height);
  const int last = (int) (across ? picture->width : picture->height) - 1;

  for (guint y = 0; y < picture->height; y++) {
    for (guint x = 0; x < picture->width; x++) {
      for (int i = -REACH; i <= REACH; i++) {
        const guint near = CLAMP ((int) (across ? x : y) + i, 0, last);
        const float *source = pixel_at (picture, across ? near : x, across ? y : near);

        for (guint c = 0; c < 4; c++)
          pixel_at (blurred, x, y)[c] += weights[i + REACH] * fminf (fmaxf (source[c], 0), 1);
      }
    }
  }
  return blurred;
}

static InlayPicture *
blur (const InlayPicture *picture)
{
  g_autoptr (InlayPicture) half = blur_along (picture, TRUE);

  return blur_along (half, FALSE);
}

static void
to_lab (const float pixel[4], float behind, float lab[3])
{
  /* Rec. 709 to XYZ, over that of D65. */
  static const float rows[3][3] = { { 0.433950f, 0.376210f, 0.189840f },
                                    { 0.212671f, 0.715160f, 0.072169f },
                                    { 0.017757f, 0.109468f, 0.872775f } };
  float f[3];

  for (guint row = 0; row < 3; row++) {
    float t = 0;

    for (guint c = 0; c < 3; c++)
      t += rows[row][c] * fminf (pixel[c] + behind * (1 - pixel[3]), 1);
    f[row] = t > 216 / 24389.0f ? cbrtf (t) : t * (841 / 108.0f) + 4 / 29.0f;
  }
  lab[0] = 116 * f[1] - 16;
  lab[1] = 500 * (f[0] - f[1]);
  lab[2] = 200 * (f[1] - f[2]);
}

static float
measure (const float a[4], const float b[4])
{
  const guint n_grounds = a[3] < 1 || b[3] < 1 ? 2 : 1;
  float largest = 0;

  for (guint behind = 0; behind < n_grounds; behind++) {
    float first[3], second[3];

    to_lab (a, (float) behind, first);
    to_lab (b, (float) behind, second);
    largest = fmaxf (largest, hypotf (hypotf (first[0] - second[0], first[1] - second[1]),
                                      first[2] - second[2]));
  }
  return largest;
}

static void
mark (InlayPerception *self, guint x, guint y, float excess)
{
  const guint right = MAX (self->box.x + self->box.width, x + 1);
  const float heat = fminf (excess / 40, 1);

  if (self->n_different++ == 0)
    self->box = (InlayRegion){ .x = x, .y = y };
  self->box.x = MIN (self->box.x, x);
  self->box.width = right - self->box.x;
  self->box.height = y + 1 - self->box.y;
  memcpy (pixel_at (self->picture, x, y), (float[]){ 1, 0.1f + 0.9f * heat, heat * heat, 1 },
          sizeof (float[4]));
}

InlayPerception
inlay_perceive (const InlayPicture *a, const InlayPicture *b, double tolerance)
{
  g_autoptr (InlayPicture) first = blur (a);
  g_autoptr (InlayPicture) second = blur (b);
  InlayPerception self = { .picture = inlay_picture_new (a->width, a->height) };

  for (guint y = 0; y < a->height; y++) {
    for (guint x = 0; x < a->width; x++) {
      const float difference = measure (pixel_at (first, x, y), pixel_at (second, x, y));
      const float grey = 0.08f * fminf (pixel_at (a, x, y)[1], 1);

      memcpy (pixel_at (self.picture, x, y), (float[]){ grey, grey, grey, 1 }, sizeof (float[4]));
      self.largest = MAX (self.largest, difference);
      if (difference > tolerance)
        mark (&self, x, y, difference - (float) tolerance);
    }
  }
  return self;
}

void
inlay_perception_clear (InlayPerception *self)
{
  g_clear_pointer (&self->picture, inlay_picture_free);
}

InlayPicture *
inlay_picture_load (InlayAssets *assets, const char *path, GError **error)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autoptr (InlayTexture) texture =
      inlay_assets_get_texture (assets, absolute, INLAY_ENCODING_COLOR, error);

  if (texture == NULL)
    return NULL;

  const InlayTextureLevel *level = &texture->levels[0];
  InlayPicture *picture = inlay_picture_new (level->width, level->height);

  for (guint y = 0; y < level->height; y++)
    inlay_texture_read (texture, 0, (gsize) (level->height - 1 - y) * level->width, level->width,
                        pixel_at (picture, 0, y));
  return picture;
}

InlayPicture *
inlay_picture_join (const InlayPicture *const *pictures, guint n_pictures)
{
  const guint width = pictures[0]->width;
  InlayPicture *sheet = inlay_picture_new (n_pictures * width, pictures[0]->height);

  for (guint i = 0; i < n_pictures; i++)
    for (guint y = 0; y < sheet->height; y++)
      memcpy (pixel_at (sheet, i * width, y), pixel_at (pictures[i], 0, y),
              sizeof (float[4]) * width);
  return sheet;
}
