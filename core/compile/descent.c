/* Following links: each output is lowered once, cycles end, and the limits hold. */
#include <glib/gi18n-lib.h>

#include "core/compile/body.h"
#include "core/compile/channel-lowering.h"
#include "core/compile/sharp.h"

/* An output that is not a reflectance is a pure function of these, and is lowered once a body. */
typedef struct {
  const InlayNode *node;
  const InlaySlot *space;
  const InlaySlot *messages;
  guint output;
  gboolean feeds_data;
  /* FALSE while it is being lowered, so meeting it then is a cycle. */
  gboolean done;
  InlayTerm term;
} Lowered;

static guint
hash_lowered (gconstpointer key)
{
  const Lowered *self = key;

  return (g_direct_hash (self->node) * 31 + g_direct_hash (self->space)) * 31 + self->output;
}

static gboolean
equal_lowered (gconstpointer first, gconstpointer second)
{
  const Lowered *a = first;
  const Lowered *b = second;

  return a->node == b->node && a->space == b->space && a->messages == b->messages &&
         a->output == b->output && a->feeds_data == b->feeds_data;
}

static gboolean
within_limits (const InlayLowering *self)
{
  InlayCompilation *compilation = self->body->compilation;

  /* A visit is work too, even where all that it emits is folded away. */
  compilation->work += 4;
  if (compilation->error != NULL)
    return FALSE;

  if (compilation->nesting > INLAY_MAX_DEPTH / INLAY_REFLECTANCE_DEPTH)
    g_set_error (&compilation->error, INLAY_COMPILE_ERROR, INLAY_COMPILE_ERROR_TOO_DEEP,
                 _ ("The tree is too deep at “%s”: decals may nest %d deep"),
                 inlay_node_get_name (self->node), INLAY_MAX_DEPTH / INLAY_REFLECTANCE_DEPTH);
  else if (compilation->work + inlay_builder_get_length (self->builder) >
           INLAY_MAX_WORK / (inlay_compilation_is_rough (compilation) ? INLAY_ROUGH_MARGIN : 1))
    g_set_error (&compilation->error, INLAY_COMPILE_ERROR, INLAY_COMPILE_ERROR_TOO_LARGE,
                 _ ("The tree needs more than %d instructions. A decal counts once for each way "
                    "that leads to it from the material"),
                 INLAY_MAX_WORK);
  return compilation->error == NULL;
}

/* Decals, materials, passes and groups' ports only hand on the reflectances under them. */
static gboolean
is_plain_reflectance (const InlayNodeType *type, const InlayTerm *term)
{
  for (guint i = 0; term->type == INLAY_DATA_REFLECTANCE && i < type->n_inputs; i++)
    if (type->inputs[i].type == INLAY_DATA_REFLECTANCE)
      return FALSE;
  return term->type == INLAY_DATA_REFLECTANCE;
}

/* A group's port has the name of its one output, and may hand on anything. */
static gboolean
is_mask (const InlayNodeType *type, guint output)
{
  return g_str_equal (type->outputs[output].name, "mask") && !g_str_equal (type->name, "mask");
}

InlayTerm
inlay_lower_output (const InlayLowering *from, const InlayNode *node, guint output)
{
  const InlayNodeType *type = inlay_node_get_node_type (node);
  const InlayCompilation *compilation = from->body->compilation;
  const InlayIr start = inlay_builder_get_length (from->builder);
  InlayLowering visit = *from;
  InlayTerm term;

  visit.node = node;
  type->lower (&visit, output, &term);
  if (term.type == INLAY_DATA_SHAPE)
    inlay_lowering_note_mask (&visit, term.shape.mask);
  else if (term.type == INLAY_DATA_FLOAT && is_mask (type, output))
    inlay_lowering_note_mask (&visit, term.numbers.at[0]);
  if (is_plain_reflectance (type, &term))
    inlay_channel_read_reflectance (&visit, start, &term.surface);
  if (compilation->observer != NULL && compilation->error == NULL)
    compilation->observer->lowered (compilation->observer, &visit, output, &term);
  return term;
}

typedef struct {
  const InlayLowering *from;
  const InlaySource *link;
  InlayTerm term;
} Descent;

static gpointer
lower_descent (gpointer data)
{
  Descent *descent = data;

  descent->term = inlay_lower_output (descent->from, descent->link->node, descent->link->output);
  return NULL;
}

/* Nodes lower their inputs by recursion, and a chain may be longer than any one stack can hold. A
 * thread that is waited for is the portable way to another. */
static InlayTerm
descend (const InlayLowering *self, const InlaySource *link, guint weight)
{
  InlayCompilation *compilation = self->body->compilation;
  const guint depth = compilation->depth;
  Descent descent = { .from = self, .link = link };

  compilation->depth = depth < INLAY_MAX_DEPTH ? depth + weight : 0;
  if (depth < INLAY_MAX_DEPTH)
    lower_descent (&descent);
  else
    g_thread_join (g_thread_new ("lowering", lower_descent, &descent));
  compilation->depth = depth;

  /* A chain emits most of its code after its far end has been reached. */
  if (!within_limits (self))
    inlay_builder_give_up (self->builder);
  return descent.term;
}

/* These two return FALSE if the link closes a cycle. */
static gboolean
follow_reflectance (const InlayLowering *self, const InlaySource *link, InlayTerm *term)
{
  InlayCompilation *compilation = self->body->compilation;

  if (!g_hash_table_add (compilation->ancestors, (gpointer) link->node))
    return FALSE;

  compilation->nesting++;
  *term = descend (self, link, INLAY_REFLECTANCE_DEPTH);
  compilation->nesting--;
  g_hash_table_remove (compilation->ancestors, link->node);
  return TRUE;
}

static gboolean
follow_value (const InlayLowering *self, const InlaySource *link, InlayTerm *term)
{
  InlayBody *body = self->body;
  Lowered *lowered = g_new0 (Lowered, 1);

  lowered->node = link->node;
  lowered->space = self->context.space;
  lowered->messages = self->context.messages;
  lowered->output = link->output;
  lowered->feeds_data = self->feeds_data;
  if (body->lowered == NULL)
    body->lowered = g_hash_table_new_full (hash_lowered, equal_lowered, g_free, NULL);

  Lowered *earlier = g_hash_table_lookup (body->lowered, lowered);

  if (earlier != NULL) {
    g_free (lowered);
    *term = earlier->term;
    return earlier->done;
  }

  g_hash_table_add (body->lowered, lowered);
  *term = lowered->term = descend (self, link, 1);
  lowered->done = TRUE;
  return TRUE;
}

gboolean
inlay_lowering_follow (const InlayLowering *self, const InlayInput *input, const InlaySource *link,
                       InlayTerm *term)
{
  InlayLowering from = *self;

  if (input->flags & INLAY_INPUT_RAW)
    from.feeds_data = TRUE;
  else if (input->type != INLAY_DATA_NUMERIC && !(input->flags & INLAY_INPUT_PASSES_USE))
    from.feeds_data = input->type != INLAY_DATA_COLOR;
  return within_limits (self) &&
         (link->type == INLAY_DATA_REFLECTANCE ? follow_reflectance (&from, link, term)
                                               : follow_value (&from, link, term));
}

const InlayNode *
inlay_lowering_enter_twin (const InlayLowering *self, guint input)
{
  const InlaySource source = inlay_input_source (self, input);

  if (source.kind == INLAY_SOURCE_LINK &&
      inlay_node_get_node_type (source.node) == inlay_node_get_node_type (self->node) &&
      within_limits (self) &&
      g_hash_table_add (self->body->compilation->ancestors, (gpointer) source.node))
    return source.node;
  return NULL;
}

void
inlay_lowering_leave (const InlayLowering *self)
{
  g_hash_table_remove (self->body->compilation->ancestors, self->node);
}
