#include "ui/viewport/lens.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/check/project.h"
#include "core/graph/srgb.h"
#include "ui/placing/stack.h"

static InlayScene *
build_channel (const InlayLensChoice *choice, InlayDocument *copy, InlayAssets *assets,
               GError **error)
{
  const InlayView view = { .kind = INLAY_VIEW_CHANNEL,
                           .channel = { .kind = choice->lens->channel,
                                        .decal = choice->node,
                                        .limits = inlay_project_find_decal_limits (
                                            inlay_document_get_path (copy)) },
                           .fits_unit_range = TRUE };

  return inlay_scene_new_for_view (copy, assets, INLAY_COMPILE_EDITABLE, &view, error);
}

static gsize
count_numbers (const InlayPicture *picture)
{
  return (gsize) 4 * picture->width * picture->height;
}

/* Undoes the screen's sRGB, so that a half is 128 of 255, as in a map. */
static void
show_as_data (InlayPicture *picture)
{
  for (float *pixel = picture->pixels; pixel < picture->pixels + count_numbers (picture);
       pixel += 4)
    for (guint i = 0; i < 3 && pixel[3] > 0; i++)
      pixel[i] = pixel[3] * (float) inlay_srgb_decode (CLAMP (pixel[i] / pixel[3], 0, 1));
}

/* Heights are fractions of a millimetre, of either sign: zero is grey, and the farthest in view
 * black or white. */
static void
show_as_relief (InlayPicture *picture)
{
  float *const end = picture->pixels + count_numbers (picture);
  float farthest = 1e-12f;

  for (const float *pixel = picture->pixels; pixel < end; pixel += 4)
    farthest = MAX (farthest, fabsf (pixel[0]));
  for (float *pixel = picture->pixels; pixel < end; pixel += 4)
    pixel[0] = pixel[1] = pixel[2] = (pixel[3] + pixel[0] / farthest) / 2;
  show_as_data (picture);
}

#define CHANNEL(name) INLAY_LENS_CHANNEL, build_channel, INLAY_CHANNEL_##name
#define DECAL(name) INLAY_LENS_DECAL, build_channel, INLAY_CHANNEL_##name

static const InlayLens lenses[] = {
  { "lit", N_ ("Lit"), .kind = INLAY_LENS_LIT },
  { "wipe", N_ ("Wipe to Reference"), .kind = INLAY_LENS_WIPE },
  { "difference", N_ ("Difference from Reference"), .kind = INLAY_LENS_DIFFERENCE },
  { "albedo", N_ ("Albedo"), CHANNEL (ALBEDO), NULL },
  { "roughness", N_ ("Roughness"), CHANNEL (ROUGHNESS), show_as_data },
  { "metal", N_ ("Metalness"), CHANNEL (METALNESS), show_as_data },
  { "normal", N_ ("Normal"), CHANNEL (NORMAL), show_as_data },
  { "height", N_ ("Height"), CHANNEL (HEIGHT), show_as_relief },
  { "opacity", N_ ("Opacity"), CHANNEL (OPACITY), show_as_data },
  { "emission", N_ ("Emission"), CHANNEL (EMISSION), NULL },
  { "hidden", N_ ("Hidden Decals"), CHANNEL (HIDDEN), NULL },
  { "bleeding", N_ ("Bleeding Decals"), CHANNEL (BLEEDING), NULL },
  { "stretched", N_ ("Stretched Decals"), CHANNEL (STRETCHED), NULL },
  { "coarse", N_ ("Decals Short of Pixels"), CHANNEL (COARSE), NULL },
  { "srgb_relief", N_ ("Decals with sRGB Relief"), CHANNEL (SRGB_RELIEF), NULL },
  { "selector", N_ ("Selector"), DECAL (SELECTOR), show_as_data },
  { "weight", N_ ("Blend Weight"), DECAL (WEIGHT), show_as_data },
  { "mask", N_ ("Visible Part"), DECAL (MASK), show_as_data },
  { "output", N_ ("Output"), INLAY_LENS_OUTPUT, .build = inlay_lens_build_output },
  { 0 },
};

const InlayLens *
inlay_lens_get_all (void)
{
  return lenses;
}

InlayLensChoice
inlay_lens_choice_parse (const char *text)
{
  g_auto (GStrv) parts = g_strsplit (text, ":", 3);
  const gboolean has_node = g_strv_length (parts) == 3;

  for (const InlayLens *lens = lenses; lens->name != NULL; lens++)
    if (g_strcmp0 (lens->name, parts[0]) == 0 && has_node == (lens->kind >= INLAY_LENS_DECAL))
      return (InlayLensChoice){ lens, has_node ? g_intern_string (parts[2]) : NULL,
                                has_node && *parts[1] ? g_intern_string (parts[1]) : NULL };
  return (InlayLensChoice){ .lens = lenses };
}

char *
inlay_lens_choice_to_string (const InlayLensChoice *self)
{
  if (self->node == NULL)
    return g_strdup (self->lens->name);
  return g_strjoin (":", self->lens->name, self->output != NULL ? self->output : "", self->node,
                    NULL);
}

gboolean
inlay_lens_choice_applies (const InlayLensChoice *self, const InlayDocument *document)
{
  if (self->node == NULL)
    return TRUE;

  const InlayNode *node = inlay_document_find_node (document, self->node);
  const InlayNodeType *type = node != NULL ? inlay_node_get_node_type (node) : NULL;

  if (self->lens->kind == INLAY_LENS_DECAL)
    return inlay_node_is_decal (node);

  const int output = type != NULL ? inlay_node_type_find_output (type, self->output) : -1;

  return output >= 0 && type->outputs[output].type < INLAY_DATA_STATE;
}
