/* Numbers are shown on the unit square of uv. Whatever is placed on a surface is shown in its own
 * plane, since it may be of any size and anywhere. Other surfaces go on a ball. */
#include "ui/canvas/thumbnail.h"

#include <cglm/cglm.h>

#include "core/graph/srgb.h"
#include "core/render/render.h"

#define SIZE CANVAS_THUMBNAIL_SIZE
#define CORNER_RADIUS 11.0f
#define CHECK_SIZE 12

typedef struct {
  vec3 middle;
  vec3 tangent;
  vec3 bitangent;
  vec3 normal;
  /* Half its width, or 0 for the ball. */
  float reach;
} Patch;

struct CanvasSubject {
  InlayProgram *program;
  InlayDataType type;
  Patch patch;
  float scale;
};

static gboolean
read_vector (const InlayDocument *document, const InlayNode *node, const char *name, vec3 vector)
{
  int index = inlay_node_type_find_input (inlay_node_get_node_type (node), name);
  InlaySource source;

  if (index < 0)
    return FALSE;
  inlay_document_resolve_input (document, node, index, &source);
  for (int i = 0; i < 3 && source.kind == INLAY_SOURCE_VALUE; i++)
    vector[i] = (float) source.numbers[i];
  return source.kind == INLAY_SOURCE_VALUE;
}

static gboolean
read_placement (const InlayDocument *document, const InlayNode *node, Patch *patch)
{
  vec3 up = { 0, 1, 0 };
  vec3 size = { 1, 1, 1 };
  vec3 radius = { 0 };

  /* Without a mesh, a sticker faces along z. */
  if (inlay_node_get_node_type (node)->form == INLAY_FORM_STICKER)
    glm_vec3_copy (GLM_ZUP, patch->normal);
  else if (!read_vector (document, node, "normal", patch->normal))
    return FALSE;
  if (!read_vector (document, node, "origin", patch->middle) || glm_vec3_norm (patch->normal) == 0)
    return FALSE;

  read_vector (document, node, "up", up);
  read_vector (document, node, "size", size);
  glm_vec3_normalize (patch->normal);
  /* A cylinder, a cone or a sphere has its origin inside, and its image this far out. */
  if (read_vector (document, node, "radius", radius))
    glm_vec3_muladds (patch->normal, radius[0], patch->middle);
  glm_vec3_cross (up, patch->normal, patch->tangent);
  if (glm_vec3_norm (patch->tangent) < 1e-6f)
    glm_vec3_cross ((vec3){ 0, 0, -1 }, patch->normal, patch->tangent);
  glm_vec3_normalize (patch->tangent);
  glm_vec3_cross (patch->normal, patch->tangent, patch->bitangent);
  patch->reach = 0.58f * fmaxf (fabsf (size[0]), fabsf (size[1]));
  return TRUE;
}

/* Its own placement, or that of a space that feeds it. */
static gboolean
find_placement (const InlayDocument *document, const InlayNode *node, Patch *patch)
{
  const InlayNodeType *type = inlay_node_get_node_type (node);

  for (guint i = 0; i < type->n_inputs; i++) {
    InlaySource source;

    inlay_document_resolve_input (document, node, i, &source);
    if (source.type == INLAY_DATA_SPACE && source.node &&
        read_placement (document, source.node, patch))
      return TRUE;
  }
  return read_placement (document, node, patch);
}

/* A material that is a group lists its relief first, which says little of its look. */
static guint
choose_output (const InlayNodeType *type)
{
  for (guint i = 0; i < type->n_outputs; i++)
    if (type->outputs[i].type == INLAY_DATA_REFLECTANCE)
      return i;
  return 0;
}

CanvasSubject *
canvas_subject_new (const InlayDocument *document, const InlayNode *node, InlayAssets *assets,
                    float scale)
{
  const guint output = choose_output (inlay_node_get_node_type (node));
  const InlayDataType type = inlay_node_is_material (node)
                                 ? INLAY_DATA_REFLECTANCE
                                 : inlay_document_get_output_type (document, node, output);
  CanvasSubject self = { .type = type == INLAY_DATA_PASS ? INLAY_DATA_REFLECTANCE : type,
                         .scale = scale };

  /* A state has no look of its own. */
  if (type != INLAY_DATA_STATE)
    self.program =
        inlay_compile_output (document, node, output, assets, INLAY_COMPILE_EDITABLE, NULL);
  if (!self.program)
    return NULL;
  if (inlay_node_is_material (node) || !find_placement (document, node, &self.patch))
    self.patch = (Patch){ { scale / 2, scale / 2, 0 },
                          { 1, 0, 0 },
                          { 0, 1, 0 },
                          { 0, 0, 1 },
                          self.type == INLAY_DATA_REFLECTANCE ? 0 : scale / 2 };
  return g_memdup2 (&self, sizeof self);
}

void
canvas_subject_free (CanvasSubject *self)
{
  inlay_program_unref (self->program);
  g_free (self);
}

gboolean
canvas_subject_equal (const CanvasSubject *a, const CanvasSubject *b)
{
  if (!a || !b)
    return a == b;
  return a->type == b->type && inlay_program_compare (a->program, b->program) == INLAY_EQUAL &&
         a->scale == b->scale && a->patch.reach == b->patch.reach &&
         glm_vec3_eqv ((float *) a->patch.middle, (float *) b->patch.middle) &&
         glm_vec3_eqv ((float *) a->patch.tangent, (float *) b->patch.tangent) &&
         glm_vec3_eqv ((float *) a->patch.normal, (float *) b->patch.normal);
}

/* From -1 to 1, through the middles of the pixels. */
static float
to_unit (guint pixel)
{
  return ((float) pixel + 0.5f) * 2 / SIZE - 1;
}

static Patch
touch_ball (float radius, float x, float y)
{
  Patch patch = { .normal = { x, y, sqrtf (fmaxf (1 - x * x - y * y, 1e-4f)) }, .reach = radius };

  glm_vec3_normalize (patch.normal);
  glm_vec3_scale (patch.normal, radius, patch.middle);
  glm_vec3_crossn ((vec3){ 0, 1, 0 }, patch.normal, patch.tangent);
  glm_vec3_cross (patch.normal, patch.tangent, patch.bitangent);
  return patch;
}

static InlayProbePoint
make_point (const CanvasSubject *self, float x, float y)
{
  Patch patch = self->patch;
  InlayProbePoint point = inlay_probe_point_on_patch ((x + 1) / 2, (y + 1) / 2);
  float *inputs = point.inputs;

  if (patch.reach == 0) {
    patch = touch_ball (self->scale, x, y);
  } else {
    glm_vec3_muladds (patch.tangent, x * patch.reach, patch.middle);
    glm_vec3_muladds (patch.bitangent, y * patch.reach, patch.middle);
  }
  glm_vec3_copy (patch.middle, inputs + INLAY_POINT_POSITION);
  glm_vec3_copy (patch.normal, inputs + INLAY_POINT_NORMAL);
  glm_vec3_copy (patch.normal, inputs + INLAY_POINT_VIEW);
  glm_vec3_copy (patch.tangent, inputs + INLAY_POINT_TANGENT);
  glm_vec3_copy (patch.bitangent, inputs + INLAY_POINT_BITANGENT);
  inputs[INLAY_POINT_UV_SLOPES] = inputs[INLAY_POINT_UV_SLOPES + 3] = 0.5f / patch.reach;
  /* It is mostly shown at about half its size, and GTK does not filter that far. */
  inputs[INLAY_POINT_FOOTPRINT] = inputs[INLAY_POINT_FOOTPRINT + 3] = 3 * patch.reach / SIZE;
  return point;
}

/* From the upper left. */
static float
get_light (const Patch *patch, const InlayProbeResult *result)
{
  float *normal = (float *) result->normal;
  float facing = -0.48f * glm_vec3_dot (normal, (float *) patch->tangent) +
                 0.56f * glm_vec3_dot (normal, (float *) patch->bitangent) +
                 0.67f * glm_vec3_dot (normal, (float *) patch->normal);

  return 0.12f + 0.95f * fmaxf (facing, 0);
}

/* Of the tallest or deepest point; never zero. */
static float
measure_relief (const InlayProbeResult *results)
{
  float relief = FLT_MIN;

  for (guint i = 0; i < SIZE * SIZE; i++)
    relief = fmaxf (relief, fabsf (results[i].height));
  return relief;
}

/* From 0 to 1, as the screen shows it. Masks and coordinates are not light, and stay linear. Higher
 * is also brighter, since the slopes of fine relief are too narrow to see. */
static float
shade (const CanvasSubject *self, const InlayProbeResult *result, guint channel, float backdrop,
       float relief)
{
  float light = get_light (&self->patch, result);
  float value = result->emission[channel];

  if (self->type == INLAY_DATA_DISPLACEMENT)
    value = 0.6f * light * light * exp2f (result->height / relief);
  else if (self->type == INLAY_DATA_REFLECTANCE)
    value += result->albedo[channel] * light;
  else if (self->type != INLAY_DATA_COLOR && self->type != INLAY_DATA_TRANSPARENCY)
    return fminf (fmaxf (value, 0), 1);

  value = value * result->opacity[channel] + backdrop * result->through[channel];
  return (float) inlay_srgb_encode (fminf (fmaxf (value, 0), 1));
}

/* How much of a pixel is within the ball, or the square with round corners. */
static float
get_coverage (const CanvasSubject *self, float x, float y)
{
  float radius = self->patch.reach == 0 ? SIZE / 2.0f : CORNER_RADIUS;
  float inner = SIZE / 2.0f - radius;
  float beyond =
      hypotf (fmaxf (fabsf (x) * SIZE / 2 - inner, 0), fmaxf (fabsf (y) * SIZE / 2 - inner, 0));

  return glm_clamp_zo ((radius - beyond) / 1.5f);
}

GBytes *
canvas_subject_render (const CanvasSubject *self)
{
  g_autofree InlayProbePoint *points = g_new (InlayProbePoint, SIZE * SIZE);
  g_autofree InlayProbeResult *results = g_new (InlayProbeResult, SIZE * SIZE);
  guint8 *pixels = g_new (guint8, 4 * SIZE * SIZE);

  for (guint i = 0; i < SIZE * SIZE; i++)
    points[i] = make_point (self, to_unit (i % SIZE), -to_unit (i / SIZE));
  inlay_probe (self->program, INLAY_BACKEND_CPU, points, SIZE * SIZE, results, NULL);

  const float relief = measure_relief (results);

  for (guint i = 0; i < SIZE * SIZE; i++) {
    float backdrop = (i % SIZE / CHECK_SIZE + i / SIZE / CHECK_SIZE) % 2 ? 0.1f : 0.25f;

    for (guint channel = 0; channel < 3; channel++)
      pixels[4 * i + channel] = lrintf (255 * shade (self, &results[i], channel, backdrop, relief));
    pixels[4 * i + 3] = lrintf (255 * get_coverage (self, to_unit (i % SIZE), to_unit (i / SIZE)));
  }
  return g_bytes_new_take (pixels, (gsize) 4 * SIZE * SIZE);
}
