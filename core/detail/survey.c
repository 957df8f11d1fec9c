#include "core/detail/survey.h"

/* The longest reach is half of the mesh's size. */
#define SHORTEST_REACH (1.0f / (1 << INLAY_SURVEY_LEVELS))
/* Values are interpolated between vertices, so these must stand closer together than they are to
 * a crease. Beyond the reach of one level, the spacing grows no more. */
#define SPACING_BY_DISTANCE 0.4f
#define FINEST_SPACING 0.8f
#define WIDEST_LEVEL 4

typedef struct {
  const InlayWeightField *creases;
  float finest;
} Grading;

static float
graded_spacing (const vec3 place, gconstpointer user_data)
{
  const Grading *grading = user_data;
  const float distance = inlay_weight_field_get_distance (grading->creases, place, WIDEST_LEVEL);

  return MAX (SPACING_BY_DISTANCE * distance, grading->finest);
}

InlayMesh *
inlay_mesh_survey (const InlayMesh *mesh, const gboolean *chosen, InlaySurveyKinds kinds,
                   guint budget, const InlayWorkers *workers)
{
  g_autoptr (InlayTessellation) tessellation = inlay_tessellation_new (mesh, chosen);

  tessellation->survey_reach = SHORTEST_REACH * inlay_mesh_get_size (mesh);

  g_autoptr (InlayWeightField) creases = inlay_find_creases (tessellation);
  const Grading grading = { creases, FINEST_SPACING * tessellation->survey_reach };

  inlay_tessellation_divide (tessellation, graded_spacing, &grading, budget);
  tessellation->surveys = g_array_new (FALSE, TRUE, sizeof (InlaySurvey));
  g_array_set_size (tessellation->surveys, tessellation->knots->len);
  if (kinds & INLAY_SURVEY_CURVATURE)
    inlay_survey_curvature (tessellation, creases, workers);
  if (kinds & INLAY_SURVEY_OCCLUSION)
    inlay_survey_occlusion (tessellation, workers);
  return inlay_tessellation_to_mesh (tessellation, NULL);
}

InlaySurveyKinds
inlay_find_survey_kinds (const InlayProgram *program)
{
  InlaySurveyKinds kinds = 0;

  if (program != NULL && inlay_program_reads (program, INLAY_POINT_OCCLUSION, INLAY_SURVEY_LEVELS))
    kinds |= INLAY_SURVEY_OCCLUSION;
  if (program != NULL && inlay_program_reads (program, INLAY_POINT_CURVATURE, INLAY_SURVEY_LEVELS))
    kinds |= INLAY_SURVEY_CURVATURE;
  return kinds;
}
