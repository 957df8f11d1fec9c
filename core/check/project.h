/* The project file, which sets a library's severities and budgets: see docs/validation.md. It never
 * changes once read, so threads may share it. */
#pragma once

#include "core/compile/decal-limits.h"
#include "core/graph/finding.h"

G_BEGIN_DECLS

#define INLAY_PROJECT_FILE "inlay-project.json"

/* Each is of one material. */
typedef enum {
  INLAY_BUDGET_INSTRUCTIONS,
  INLAY_BUDGET_TEXTURE_MEBIBYTES,
  INLAY_BUDGET_IMAGES,
  INLAY_BUDGET_LAYERS,
  INLAY_BUDGET_PASSES,
  INLAY_N_BUDGETS,
} InlayBudget;

typedef struct {
  /* Infinite where there is none. */
  double budgets[INLAY_N_BUDGETS];
  InlayDecalLimits decals;
  /* From a code to its InlaySeverity, or to one past the last for "off". */
  GHashTable *severities;
  /* What is wrong with the file itself. That much of it is ignored. */
  GPtrArray *findings;
} InlayProject;

/* The absolute path of the project file beside the file at @path, or in the nearest folder above
 * it, up to the top of its Git repository. NULL if there is none. */
char *inlay_project_find (const char *path);

/* Never fails: a file that cannot be read sets nothing, and has a finding. */
InlayProject *inlay_project_load (const char *path);
void inlay_project_free (InlayProject *self);

/* Whether it has a budget that is measured on programs with their images. @self may be NULL. */
gboolean inlay_project_limits_programs (const InlayProject *self);

/* The defaults if @self is NULL. */
InlayDecalLimits inlay_project_get_decal_limits (const InlayProject *self);
/* Those of the project that governs the file at @path, which may be NULL. */
InlayDecalLimits inlay_project_find_decal_limits (const char *path);

/* Changes severities, and removes what is switched off. Does nothing if @self is NULL. */
void inlay_project_set_severities (const InlayProject *self, GPtrArray *findings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayProject, inlay_project_free)

G_END_DECLS
