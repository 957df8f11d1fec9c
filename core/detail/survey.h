/* Measuring how enclosed and how curved a mesh is. */
#pragma once

#include "core/assets/parallel.h"
#include "core/compile/program.h"
#include "core/detail/tessellation.h"
#include "core/detail/weight-field.h"

G_BEGIN_DECLS

typedef enum {
  INLAY_SURVEY_OCCLUSION = 1 << 0,
  INLAY_SURVEY_CURVATURE = 1 << 1,
} InlaySurveyKinds;

/* What @program, which may be NULL, reads of a survey. */
InlaySurveyKinds inlay_find_survey_kinds (const InlayProgram *program);

/* Returns @mesh with its parts that are @chosen divided finely around their edges, and surveyed. */
InlayMesh *inlay_mesh_survey (const InlayMesh *mesh, const gboolean *chosen, InlaySurveyKinds kinds,
                              guint budget, const InlayWorkers *workers);

/* Its steps. The hard edges of a tessellation that is not yet divided; tight smooth bends are among
 * them, with no bend of their own. */
InlayWeightField *inlay_find_creases (const InlayTessellation *mesh);
void inlay_survey_curvature (InlayTessellation *mesh, const InlayWeightField *creases,
                             const InlayWorkers *workers);
void inlay_survey_occlusion (InlayTessellation *mesh, const InlayWorkers *workers);

G_END_DECLS
