/* The rules that look at whole materials, with their groups expanded. */
#pragma once

#include "core/check/rules.h"
#include "core/compile/state.h"
#include "core/scene/scene.h"

G_BEGIN_DECLS

typedef struct InlayDecalTallies InlayDecalTallies;

/* What the rules share from one material to the next. */
typedef struct {
  const InlayCheck *check;
  /* From the entry of each node in a group to that InlayGroup. */
  GHashTable *origins;
  /* What has been reported, since many materials and instances may share a node. */
  GHashTable *reported;
  InlayDecalTallies *decals;
} InlayMaterialRules;

typedef struct {
  const InlayMaterialRules *rules;
  /* The expansion, whose names repeat, and the material in it. It is known to compile. */
  const InlayDocument *document;
  const InlayNode *material;
  /* Of InlayPass, without programs; and the material or the pass node of each. */
  const GArray *passes;
  const GPtrArray *pass_nodes;
} InlayMaterialCheck;

/* Reports once at @input of @node, which is in any expansion; or at the node, if that is NULL or
 * not set. Returns FALSE if that was reported before. */
gboolean inlay_report_node (const InlayMaterialRules *rules, InlayFindingKind kind,
                            const InlayNode *node, const char *input, const char *format, ...)
    G_GNUC_PRINTF (5, 6);

/* The material and all that feeds it, each node after those that feed it. */
GPtrArray *inlay_material_check_list_nodes (const InlayMaterialCheck *self);
/* Empty if @node has no such input. */
InlaySource inlay_material_check_get_input (const InlayMaterialCheck *self, const InlayNode *node,
                                            const char *input);

/* check-state.c. Stencil tests are gathered from every material, and judged at the end. */
typedef struct InlayStencilTests InlayStencilTests;

InlayStencilTests *inlay_stencil_tests_new (void);
void inlay_check_state (const InlayMaterialCheck *self, InlayStencilTests *tests);
/* Frees @tests. */
void inlay_check_stencil_tests (const InlayMaterialRules *rules, InlayStencilTests *tests);

/* check-decals.c. A decal is judged once every material and mesh that has it has been seen. */
InlayDecalTallies *inlay_decal_tallies_new (void);
/* Frees the tallies. */
void inlay_report_decals (const InlayMaterialRules *rules);

/* check-encodings.c */
void inlay_check_encodings (const InlayMaterialCheck *self);

/* check-budgets.c */
void inlay_check_budgets (const InlayMaterialCheck *self, const InlayProject *project);

/* check-deep.c. @scene is NULL if there is none to check on. */
void inlay_check_deeply (const InlayMaterialCheck *self, const InlayScene *scene);

G_END_DECLS
