/* The geometry, parameters, noises and images that arithmetic starts from. */
#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/compile/noise.h"
#include "core/format/materialx/seeds.h"
#include "core/format/materialx/translate.h"

/* Past this seed, a float has fewer than 256 places in a cell. */
#define ROUNDED_SEED 125

static float
number_of (const MxTranslator *self, InlayIr value)
{
  float number;

  return inlay_builder_is_known (self->code->builder, value, &number) ? number : NAN;
}

static MxExpression *
translate_parameter (MxTranslator *self, guint index)
{
  const InlayParameter *parameter =
      &g_array_index (self->code->parameters, InlayParameter, index / 3);
  const MxType type = parameter->type == INLAY_DATA_FLOAT   ? MX_FLOAT
                      : parameter->type == INLAY_DATA_COLOR ? MX_COLOR3
                                                            : MX_VECTOR3;
  InlaySource source;

  inlay_parameter_resolve (parameter, &source);
  return mx_extract (self->network,
                     mx_interface (self->network, parameter->name, type, source.numbers),
                     index % 3);
}

static MxExpression *
translate_view (MxNetwork *network)
{
  MxExpression *ray = mx_emit (network, "transformvector", MX_VECTOR3,
                               { "in", mx_emit (network, "viewdirection", MX_VECTOR3, { 0 }) },
                               { "fromspace", mx_string (network, MX_STRING, "world", NULL) },
                               { "tospace", mx_string (network, MX_STRING, "object", NULL) });

  return mx_emit (network, "multiply", MX_VECTOR3,
                  { "in1", mx_emit (network, "normalize", MX_VECTOR3, { "in", ray }) },
                  { "in2", mx_scalar (network, MX_FLOAT, -1) });
}

static MxExpression *
translate_input (MxTranslator *self, guint input)
{
  static const char *const vectors[] = { "position", "normal", "tangent", "bitangent" };
  MxNetwork *network = self->network;

  if (input >= MX_FIRST_FOREIGN) {
    inlay_losses_add (
        self->losses, INLAY_LOSS_DROPPED, self->name, "%s",
        _ ("A value that MaterialX cannot work out, and that cannot be baked, is 0."));
    return mx_scalar (network, MX_FLOAT, 0);
  }
  if (input >= MX_FIRST_PARAMETER)
    return translate_parameter (self, input - MX_FIRST_PARAMETER);
  if (input >= INLAY_POINT_VIEW)
    return mx_extract (network, translate_view (network), input - INLAY_POINT_VIEW);
  if (input >= INLAY_POINT_UV)
    return mx_extract (network, mx_emit (network, "texcoord", MX_VECTOR2, { 0 }),
                       input - INLAY_POINT_UV);
  return mx_extract (network, mx_emit (network, vectors[input / 3], MX_VECTOR3, { 0 }), input % 3);
}

/* @middle moves a whole-number position into its cell, out of the reach of rounding. */
static MxExpression *
translate_position (MxTranslator *self, const InlayIr *position, InlayIr seed, float middle)
{
  MxNetwork *network = self->network;
  MxExpression *place = mx_translate (self, MX_VECTOR3, position);
  const double *stride = mx_seed_stride;
  const float count = floorf (number_of (self, seed));
  MxExpression *offset;

  if (middle != 0)
    place = mx_emit (network, "add", MX_VECTOR3, { "in1", place },
                     { "in2", mx_scalar (network, MX_FLOAT, middle) });
  if (fabsf (count) > ROUNDED_SEED && middle == 0) {
    inlay_losses_add (self->losses, INLAY_LOSS_APPROXIMATED, self->name, "%s",
                      _ ("A noise’s seed is a large offset, so it may show fine steps close up."));
  }
  if (count == 0)
    return place;

  const float times = isnan (count) ? 1 : count;

  offset = mx_literal (network, MX_VECTOR3, (float) stride[0] * times, (float) stride[1] * times,
                       (float) stride[2] * times);
  if (isnan (count)) {
    MxExpression *whole =
        mx_emit (network, "floor", MX_FLOAT, { "in", mx_translate (self, MX_FLOAT, &seed) });

    offset = mx_emit (network, "multiply", MX_VECTOR3,
                      { "in1", mx_cast (network, whole, MX_VECTOR3) }, { "in2", offset });
  }
  return mx_emit (network, "add", MX_VECTOR3, { "in1", place }, { "in2", offset });
}

static MxExpression *
translate_noise (MxTranslator *self, const InlayIr *x)
{
  MxNetwork *network = self->network;
  MxExpression *position = translate_position (self, x, x[4], 0);

  if (number_of (self, x[3]) == 1)
    return mx_emit (network, "noise3d", MX_FLOAT, { "position", position });

  MxExpression *lacunarity = mx_translate (self, MX_FLOAT, &x[6]);

  return mx_emit (network, "fractal3d", MX_FLOAT, { "position", position },
                  { "octaves", mx_scalar (network, MX_INTEGER, number_of (self, x[3])) },
                  { "lacunarity", lacunarity },
                  { "diminish", mx_translate (self, MX_FLOAT, &x[7]) });
}

static MxExpression *
translate_perlin (MxTranslator *self, const InlayIr *x)
{
  MxNetwork *network = self->network;
  const guint form = (guint) number_of (self, x[8]);
  const gboolean flat = form >= INLAY_FLAT_CHANNELS;
  const MxPort place = flat ? (MxPort){ "texcoord", mx_translate (self, MX_VECTOR2, x) }
                            : (MxPort){ "position", translate_position (self, x, x[4], 0) };

  return mx_extract (network, mx_emit (network, flat ? "noise2d" : "noise3d", MX_VECTOR3, place),
                     form % INLAY_FLAT_CHANNELS);
}

static MxExpression *
translate_cell (MxTranslator *self, const InlayIr *x, guint part)
{
  MxNetwork *network = self->network;
  MxExpression *position = translate_position (self, x, x[3], 0.5f);

  if (part == 0)
    return mx_emit (network, "cellnoise3d", MX_FLOAT, { "position", position });
  /* Only Worley noise gives a cell's three numbers. */
  return mx_extract (network,
                     mx_emit (network, "worleynoise3d", MX_VECTOR3, { "position", position },
                              { "jitter", mx_scalar (network, MX_FLOAT, 0) },
                              { "style", mx_scalar (network, MX_INTEGER, 1) }),
                     part - 1);
}

static MxExpression *
translate_worley (MxTranslator *self, const InlayIr *x, guint part)
{
  MxNetwork *network = self->network;
  MxExpression *position = translate_position (self, x, x[3], 0);

  return mx_extract (network,
                     mx_emit (network, "worleynoise3d", part == 1 ? MX_VECTOR2 : MX_FLOAT,
                              { "position", position },
                              { "jitter", mx_translate (self, MX_FLOAT, &x[4]) },
                              { "style", part == 3 ? mx_scalar (network, MX_INTEGER, 1) : NULL }),
                     1);
}

static MxExpression *
translate_image (MxTranslator *self, const InlayIr *x, guint part)
{
  static const char *const modes[] = {
    [INLAY_WRAP_CLAMP] = "clamp", [INLAY_WRAP_MIRROR] = "mirror"
  };
  MxNetwork *network = self->network;
  MxPicture *picture = self->code->pictures->pdata[(guint) number_of (self, x[0])];
  const gboolean is_second = picture->is_split && part == 3;
  const char *file = mx_pictures_get_file (self->code->store, picture, is_second, &self->error);
  const char *mode = modes[(guint) number_of (self, x[3])];
  MxExpression *address = mode != NULL ? mx_string (network, MX_STRING, mode, NULL) : NULL;
  const MxType three = picture->is_color ? MX_COLOR3 : MX_VECTOR3;
  const MxType four = picture->is_color ? MX_COLOR4 : MX_VECTOR4;

  if (file == NULL)
    return mx_scalar (network, MX_FLOAT, 0);

  MxExpression *image =
      mx_emit (network, "image", picture->is_opaque || picture->is_split ? three : four,
               { "file", mx_string (network, MX_FILENAME, file, picture->color_space) },
               { "texcoord", mx_translate (self, MX_VECTOR2, x + 1) }, { "uaddressmode", address },
               { "vaddressmode", address });

  image->stem = picture->name;
  image->is_result = TRUE;
  return mx_extract (network, image, is_second ? 0 : part);
}

MxExpression *
mx_translate_source (MxTranslator *self, InlayIr value)
{
  const InlayInstruction source = *inlay_builder_get (self->code->builder, value);

  if (source.op == INLAY_OP_INPUT)
    return translate_input (self, source.index);

  const InlayInstruction call = *inlay_builder_get (self->code->builder, source.operands[0]);

  switch (call.op) {
  case INLAY_OP_NOISE:
    return translate_noise (self, call.operands);
  case INLAY_OP_PERLIN:
    return translate_perlin (self, call.operands);
  case INLAY_OP_CELL_RANDOM:
    return translate_cell (self, call.operands, source.index);
  case INLAY_OP_WORLEY:
    return translate_worley (self, call.operands, source.index);
  default:
    return translate_image (self, call.operands, source.index);
  }
}
