/* The compiler's own state. A body is the code of a material, or of one decal layer, before they
 * are linked into a program. */
#pragma once

#include "core/compile/channels.h"
#include "core/compile/observer.h"
#include "core/compile/rehearsal.h"

G_BEGIN_DECLS

/* How many links are followed on one C stack. A longer chain goes on to another. */
#define INLAY_MAX_DEPTH 2048
/* What a reflectance counts for among them. No more reflectances may nest than fit one stack. */
#define INLAY_REFLECTANCE_DEPTH 4
/* How many instructions may be emitted, before layers are merged and dead code is removed. Decals
 * that use one decal in both branches double it at each level. */
#define INLAY_MAX_WORK 4500000
/* A rough rehearsal leaves out slopes and some filtering, which are never this many times the rest.
 */
#define INLAY_ROUGH_MARGIN 32
/* Drivers limit how deep loops and branches nest. Runs below this many others are straight code. */
#define INLAY_MAX_LOOP_LEVEL 6

typedef struct {
  const InlayDocument *document;
  InlayAssets *assets;
  InlayCompileFlags flags;
  /* NULL for the flat patch. */
  InlayMesh *mesh;
  /* Whether a node has asked for it. */
  gboolean follows_mesh;
  /* NULL for the material itself. */
  const InlayChannel *channel;
  /* If not NULL, a set that takes the names of the decals. */
  GHashTable *decals;
  /* If not NULL, the program measures decals, which this takes: see decal-measures.h. */
  GArray *measured;
  /* If not NULL, the name of a boolean input that counts as on in every node. */
  const char *forced_setting;
  /* What the material draws with in place of its own reflectance, or NULL. */
  const InlayNode *pass;
  /* Whose transparency mode is applied, or NULL; and whether the program is InlayPass's @source. */
  const InlayState *state;
  gboolean as_source;
  /* If not NULL, no program is made. */
  const InlayRehearsal *rehearsal;
  /* Likewise, unless it is live. */
  InlayObserver *observer;
  /* See inlay_compile_live_passes(); or NULL. */
  GHashTable *live;
  GPtrArray *textures;
  /* Whether any node has asked for one, even if images are not read. */
  gboolean has_images;
  /* From those that a threshold has asked about to their InlayTones. */
  GHashTable *tones;
  /* Owns the InlaySlots. */
  GPtrArray *slots;
  /* Owns the bodies' structures, so that equal ones are one. */
  GTree *structures;
  /* The reflectance nodes between the material and the one being lowered. */
  GHashTable *ancestors;
  /* Of links on the present stack, and of reflectances in all. */
  guint depth;
  guint nesting;
  guint work;
  /* How long the last layer was, as the next is likely to be. */
  guint layer_length;
  /* How many replays the node that is being lowered stands in. */
  guint n_replays;
  /* Whether inlay_input_nearby() is under way. */
  gboolean reads_nearby;
  /* Once set, no more links are followed. */
  GError *error;
} InlayCompilation;

/* The variables of a run, after those that hold its InlaySurface. Each level of nesting has a set.
 */
enum {
  INLAY_RUN_FIRST_LEAF = INLAY_SURFACE_N_VALUES,
  INLAY_RUN_CURSOR,
  INLAY_RUN_N_VARIABLES,
};

/* After those of the runs come those of inlay_scratch_load(), and then those of the replays. */
#define INLAY_FIRST_SCRATCH_VARIABLE ((INLAY_MAX_LOOP_LEVEL + 1) * INLAY_RUN_N_VARIABLES)
#define INLAY_FIRST_REPLAY_VARIABLE (INLAY_FIRST_SCRATCH_VARIABLE + 16)

struct InlayBody {
  InlayCompilation *compilation;
  /* How many runs it stands in. */
  guint level;
  InlayBounds bounds;
  /* The bodies that its one RUN stands for, bottom first; or NULL. */
  GPtrArray *layers;

  /* Until it is finished: */
  InlayBuilder *builder;
  GHashTable *lowered;
  /* The values that are masks or thresholds on them, as sharp.c has it; or NULL. */
  GHashTable *masks;
  /* From a value to how it is spread, as unseen.h has it; or NULL. */
  GHashTable *unseen;

  /* From then on: its instructions with every parameter zero, and those parameters in order. */
  GBytes *structure;
  GArray *parameters;
};

static inline gboolean
inlay_compilation_is_rough (const InlayCompilation *self)
{
  return self->rehearsal != NULL && self->rehearsal->is_rough;
}

InlayBody *inlay_body_new (InlayCompilation *compilation, guint level);
void inlay_body_finish (InlayBody *self);
void inlay_body_free (InlayBody *self);

/* Between these two, outputs are lowered afresh, and are forgotten afterwards. */
GHashTable *inlay_body_set_outputs_aside (InlayBody *self);
void inlay_body_restore_outputs (InlayBody *self, GHashTable *set_aside);

/* Lowers an output of @node, or with @node a material its surface, under @from's context. */
InlayTerm inlay_lower_output (const InlayLowering *from, const InlayNode *node, guint output);

/* Lowers what @link, which @input resolved to, leads to. FALSE at a cycle, or past the limits. */
gboolean inlay_lowering_follow (const InlayLowering *self, const InlayInput *input,
                                const InlaySource *link, InlayTerm *term);

/* What an empty slot of @type gives under @self's context, and under the root's. */
InlayTerm inlay_context_get (const InlayLowering *self, InlayDataType type);
InlayTerm inlay_root_context_get (InlayBuilder *b, InlayDataType type);

/* What follows inlay_expand_for_lowering(), for those who compile several passes of one material.
 * The caller fills in what it asks for of the @compilation, from the assets to @rehearsal. */
InlayProgram *inlay_compile_expanded (const InlayDocument *expanded, const InlayNode *node,
                                      guint output, InlayCompilation compilation, GError **error);

/* What the compilation's state makes of a surface's transparency. */
InlayTransparency inlay_apply_state (InlayBuilder *b, const InlayCompilation *request,
                                     InlayTransparency transparency);

/* Merges layers of the same structure, and puts what differs between them in a table. */
InlayProgram *inlay_link (InlayBody *root);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayBody, inlay_body_free)

G_END_DECLS
