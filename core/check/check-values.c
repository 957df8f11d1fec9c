/* Deep rules on the values that links carry. */
#include <cglm/vec3.h>
#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/check/deep-rules.h"

/* Rounding, and the filtering of images, may add this much to a value that is meant to be exact. */
#define LEEWAY 1.001
/* How many links a bad number is followed upstream. Each takes a compilation. */
#define MAX_STEPS 64

/* Takes over @outputs. Returns the index of the first point that is not finite, or -1. */
static int
find_bad_point (const InlayDeepCheck *self, InlayProbeOutputs *outputs)
{
  g_autofree InlayProbeOutputs *owned = outputs;

  for (guint i = 0; owned != NULL && i < self->n_points; i++) {
    gboolean is_finite = TRUE;

    for (guint j = 0; j < INLAY_N_SURFACE_OUTPUTS; j++)
      is_finite &= isfinite (owned[i].outputs[j]) != 0;
    for (guint j = 0; j < 3; j++)
      is_finite &= isfinite (owned[i].leaf_color[j]) != 0;
    if (!is_finite)
      return (int) i;
  }
  return -1;
}

static gboolean
carries_numbers (const InlaySource *source)
{
  return source->kind == INLAY_SOURCE_LINK && source->type <= INLAY_DATA_NUMERIC;
}

static gboolean
has_value (const InlaySource *source)
{
  return source->kind == INLAY_SOURCE_LINK && source->type != INLAY_DATA_STATE &&
         source->type != INLAY_DATA_PASS;
}

/* The first node that feeds @node, through a link that @counts, what is not finite at *@point. */
static const InlayNode *
find_bad_feeder (const InlayDeepCheck *self, const InlayNode *node,
                 gboolean (*counts) (const InlaySource *source), int *point)
{
  for (guint i = 0; i < node->type->n_inputs; i++) {
    InlaySource source;

    inlay_document_resolve_input (self->material->document, node, i, &source);

    const int found =
        counts (&source)
            ? find_bad_point (self, inlay_deep_check_evaluate (self, source.node, source.output))
            : -1;

    if (found >= 0) {
      *point = found;
      return source.node;
    }
  }
  return NULL;
}

static void
report_origin (const InlayDeepCheck *self, const InlayNode *node, int point)
{
  const InlayNode *feeder;

  for (guint i = 0; i < MAX_STEPS && (feeder = find_bad_feeder (self, node, has_value, &point));
       i++)
    node = feeder;

  const float *uv = &self->points[point].inputs[INLAY_POINT_UV];

  inlay_report_node (self->material->rules, INLAY_FINDING_NOT_A_NUMBER, node, NULL,
                     _ ("Its result is NaN or infinite at some points, such as uv (%.3g, %.3g). "
                        "Clamp its inputs, or make them smaller."),
                     uv[0], uv[1]);
}

/* A reflectance may hide a bad number, in its roughness or by clamping it, so each of its inputs is
 * looked at. The whole material shows what goes wrong only in a decal's space. */
void
inlay_check_finite (const InlayDeepCheck *self)
{
  gboolean is_found = FALSE;
  int point;

  for (guint i = 0; i < self->nodes->len; i++) {
    const InlayNode *node = self->nodes->pdata[i];
    const gboolean shades = node->type->n_outputs == 0 ||
                            node->type->outputs[0].type == INLAY_DATA_REFLECTANCE ||
                            node->type->outputs[0].type == INLAY_DATA_PASS;
    const InlayNode *feeder = shades ? find_bad_feeder (self, node, carries_numbers, &point) : NULL;

    if (feeder != NULL)
      report_origin (self, feeder, point);
    is_found |= feeder != NULL;
  }

  point = is_found ? -1
                   : find_bad_point (self,
                                     inlay_deep_check_evaluate (self, self->material->material, 0));
  if (point >= 0)
    report_origin (self, self->material->material, point);
}

/* The numbers of @input at each point. */
static InlayKnownValue *
sample_input (const InlayDeepCheck *self, const InlayNode *node, guint input)
{
  InlayKnownValue *values = g_new0 (InlayKnownValue, self->n_points);
  InlaySource source;

  inlay_document_resolve_input (self->material->document, node, input, &source);

  g_autofree InlayProbeOutputs *outputs =
      carries_numbers (&source) ? inlay_deep_check_evaluate (self, source.node, source.output)
                                : NULL;

  for (guint i = 0; i < self->n_points; i++) {
    for (guint j = 0; j < 3; j++) {
      if (outputs != NULL)
        values[i].numbers[j] = outputs[i].outputs[INLAY_SURFACE_GLOW + j];
      else if (source.kind == INLAY_SOURCE_VALUE)
        values[i].numbers[j] = source.numbers[j];
    }
  }
  return values;
}

static void
check_bound (const InlayDeepCheck *self, const InlayNode *node)
{
  g_autofree InlayKnownValue *bounds =
      sample_input (self, node, inlay_node_type_find_input (node->type, "bound"));
  g_autofree InlayProbeOutputs *outputs = inlay_deep_check_evaluate (self, node, 0);
  double farthest = 0;
  double bound = 0;

  for (guint i = 0; outputs != NULL && i < self->n_points; i++) {
    const double distance = fmaxf (fabsf (outputs[i].outputs[INLAY_SURFACE_HEIGHT]),
                                   glm_vec3_norm (&outputs[i].outputs[INLAY_SURFACE_SHIFT]));

    if (distance > bounds[i].numbers[0] * LEEWAY && distance > farthest && isfinite (distance)) {
      farthest = distance;
      bound = bounds[i].numbers[0];
    }
  }
  if (farthest > 0)
    inlay_report_node (self->material->rules, INLAY_FINDING_BOUND_EXCEEDED, node, "bound",
                       _ ("The surface is displaced by %.4g m, beyond its bound of %.4g m. Raise "
                          "“bound”, or lower “scale”."),
                       farthest, bound);
}

void
inlay_check_bounds (const InlayDeepCheck *self)
{
  for (guint i = 0; i < self->nodes->len; i++) {
    const InlayNode *node = self->nodes->pdata[i];

    if (g_str_equal (node->type->name, "displace") &&
        inlay_material_check_get_input (self->material, node, "bound").kind != INLAY_SOURCE_EMPTY)
      check_bound (self, node);
  }
}

/* Asks the node's type about its inputs at each point. Returns whether it has an objection. */
static gboolean
check_linked_values (const InlayDeepCheck *self, const InlayNode *node)
{
  const InlayNodeType *type = node->type;
  g_autoptr (GPtrArray) inputs = g_ptr_array_new_with_free_func (g_free);
  g_autofree InlayKnownValue *values = g_new0 (InlayKnownValue, type->n_inputs);
  g_autofree char *advice = NULL;

  for (guint i = 0; i < type->n_inputs; i++)
    g_ptr_array_add (inputs, sample_input (self, node, i));
  for (guint i = 0; advice == NULL && i < self->n_points; i++) {
    for (guint j = 0; j < type->n_inputs; j++)
      values[j] = ((const InlayKnownValue *) inputs->pdata[j])[i];
    advice = type->advise (inlay_node_get_name (node), values);
  }
  if (advice != NULL)
    inlay_report_node (self->material->rules, INLAY_FINDING_EXCESS_ENERGY, node, NULL, "%s",
                       advice);
  return advice != NULL;
}

static float
find_most_albedo (const InlayDeepCheck *self)
{
  g_autofree InlayProbeOutputs *outputs =
      inlay_deep_check_evaluate (self, self->material->material, 0);
  float most = 0;

  for (guint i = 0; outputs != NULL && i < self->n_points; i++) {
    for (guint j = 0; j < 3; j++) {
      const float albedo = outputs[i].outputs[INLAY_SURFACE_DIFFUSE + j] + outputs[i].leaf_color[j];

      most = isfinite (albedo) ? MAX (most, albedo) : most;
    }
  }
  return most;
}

/* The whole material shows the colours that reflectances inherit. */
void
inlay_check_energy (const InlayDeepCheck *self)
{
  gboolean is_found = FALSE;

  for (guint i = 0; i < self->nodes->len; i++) {
    const InlayNode *node = self->nodes->pdata[i];

    if (node->type->advise != NULL && node->type->family == INLAY_FAMILY_REFLECTANCE)
      is_found |= check_linked_values (self, node);
  }

  const float albedo = is_found ? 0 : find_most_albedo (self);

  if (albedo > LEEWAY)
    inlay_report_node (self->material->rules, INLAY_FINDING_EXCESS_ENERGY, self->material->material,
                       NULL,
                       _ ("Its colour reaches %.4g, so it gives back more light than it gets. Keep "
                          "colours to 1, and use emission for a glow."),
                       albedo);
}
