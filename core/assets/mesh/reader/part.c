#include "core/assets/mesh/reader/part.h"

#include <cglm/vec3.h>

#include "core/assets/mesh/mesh-private.h"
#include "core/assets/mesh/source/conventions.h"

#define MAX_EMISSION 1e6f

Part
part_new (const char *name)
{
  return (Part){ .name = g_utf8_make_valid (name, -1), .look = INLAY_LOOK_DEFAULT };
}

static gboolean
is_black (const float color[3])
{
  return color[0] <= 0 && color[1] <= 0 && color[2] <= 0;
}

void
look_apply_classic (InlayLook *self, const ClassicShading *shading, FileSearch *search)
{
  self->roughness = is_black (shading->specular) ? 1 : roughness_from_exponent (shading->exponent);

  /* Exporters write anything from black to white beside an image, and mean nothing by it. */
  if (file_search_locate (search, shading->color_reference, &self->color_image))
    glm_vec3_one (self->color);
  else if (self->color_image != NULL && is_black (self->color))
    glm_vec3_copy (INLAY_LOOK_DEFAULT.color, self->color);
  if (file_search_locate (search, shading->emission_reference, &self->emission_image) &&
      is_black (self->emission))
    glm_vec3_one (self->emission);
  file_search_locate (search, shading->opacity_reference, &self->opacity_image);
}

static void
limit (float *numbers, guint count, float high)
{
  for (guint i = 0; i < count; i++)
    numbers[i] = fmaxf (fminf (numbers[i], high), 0);
}

void
look_make_sound (InlayLook *self)
{
  limit (self->color, 3, 1);
  limit (self->emission, 3, MAX_EMISSION);
  limit (&self->opacity, 1, 1);
  limit (&self->cutoff, 1, 1);
  limit (&self->roughness, 1, 1);
  limit (&self->metallic, 1, 1);
  for (guint i = 0; i < 2; i++) {
    if (!isnormal (self->uv_scale[i]))
      self->uv_scale[i] = 1;
    if (!isfinite (self->uv_offset[i]))
      self->uv_offset[i] = 0;
  }
}
