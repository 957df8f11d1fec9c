/* A context's slots name nodes and inputs, and no instructions. So those of one lowering of the
 * whole material serve any number of later ones. */
#include "core/check/places.h"

#include "core/compile/body.h"
#include "core/graph/document-private.h"

typedef struct {
  InlayContext context;
  /* A bit for each output: an image's alpha may be a selector while its colour is decoded. */
  guint64 feeds_data;
  guint64 feeds_color;
  /* A material ignores its own space's coverage. */
  gboolean is_in_decal;
} Place;

struct InlayPlaces {
  /* First, so that its functions can find the rest. */
  InlayObserver observer;
  const InlayDocument *document;
  /* From a node to its Place. */
  GHashTable *places;
  GPtrArray *slots;
  /* The spaces among those that are known to hold no instructions. */
  GHashTable *lasting;
};

/* What is compiled: a node that hands on another's output, as a group's port does. */
typedef struct {
  InlayNode node;
  const InlayNode *target;
  guint output;
  Place place;
} Proxy;

static gboolean
outlasts_builder (const InlayPlaces *self, const InlayLowering *visit)
{
  const InlaySlot *slot = visit->context.space;
  guint input;

  while (slot != NULL && !g_hash_table_contains (self->lasting, slot)) {
    const InlayLowering owner = inlay_slot_visit (visit, slot, &input);

    if (owner.node == NULL)
      return FALSE;
    slot = owner.context.space;
  }
  g_hash_table_add (self->lasting, (gpointer) visit->context.space);
  return TRUE;
}

static guint64
get_bit (guint output)
{
  return output < 64 ? G_GUINT64_CONSTANT (1) << output : 0;
}

static void
note_place (InlayObserver *observer, const InlayLowering *visit, guint output, InlayTerm *term)
{
  InlayPlaces *self = (InlayPlaces *) observer;
  Place *known = g_hash_table_lookup (self->places, visit->node);
  Place place = { .context = visit->context };
  Place *noted = known ?: &place;
  guint input;

  *(visit->feeds_data ? &noted->feeds_data : &noted->feeds_color) |= get_bit (output);
  if (known != NULL || !outlasts_builder (self, visit))
    return;
  if (self->slots == NULL)
    self->slots = g_ptr_array_ref (visit->body->compilation->slots);
  place.is_in_decal =
      place.context.space != NULL &&
      !inlay_node_is_material (inlay_slot_visit (visit, place.context.space, &input).node);
  g_hash_table_insert (self->places, (gpointer) visit->node, g_memdup2 (&place, sizeof place));
}

static void
ignore_blend (InlayObserver *observer, const InlayLowering *decal, const InlayBlend *blend)
{
}

InlayPlaces *
inlay_places_new (const InlayDocument *expanded, const InlayNode *material)
{
  InlayPlaces *self = g_new (InlayPlaces, 1);

  *self = (InlayPlaces){ .observer = { note_place, ignore_blend },
                         .document = expanded,
                         .places = g_hash_table_new_full (NULL, NULL, NULL, g_free),
                         .lasting = g_hash_table_new (NULL, NULL) };
  inlay_compile_expanded (
      expanded, material, 0,
      (InlayCompilation){ .flags = INLAY_COMPILE_WITHOUT_IMAGES, .observer = &self->observer },
      NULL);
  return self;
}

void
inlay_places_free (InlayPlaces *self)
{
  g_clear_pointer (&self->slots, g_ptr_array_unref);
  g_hash_table_unref (self->places);
  g_hash_table_unref (self->lasting);
  g_free (self);
}

static void
lower_in_place (InlayLowering *visit, guint output, InlayTerm *result)
{
  const Proxy *proxy = (const Proxy *) visit->node;

  visit->context = proxy->place.context;
  visit->feeds_data =
      (proxy->place.feeds_data & ~proxy->place.feeds_color & get_bit (proxy->output)) != 0;
  *result = inlay_lower_output (visit, proxy->target, proxy->output);
}

static void
lower_coverage (InlayLowering *visit, guint output, InlayTerm *result)
{
  const InlaySlot *space = ((const Proxy *) visit->node)->place.context.space;

  *result = inlay_term_float (inlay_slot_lower (visit, space, INLAY_DATA_SPACE).space.coverage);
}

static Place
find_place (const InlayPlaces *self, const InlayNode *node)
{
  const Place *place = g_hash_table_lookup (self->places, node);

  return place != NULL ? *place : (Place){ 0 };
}

static InlayProgram *
compile_proxy (const InlayPlaces *self, const InlayNode *node, guint output,
               void (*lower) (InlayLowering *visit, guint output, InlayTerm *result),
               const InlayPlaceRequest *request, GError **error)
{
  /* With such an input, it is not taken for a reflectance whose channels are still to be read. */
  static const InlayInput handed_on = { .type = INLAY_DATA_REFLECTANCE };
  static const InlayOutput result = { .name = "value" };
  const InlayNodeType type = { .name = "proxy",
                               .inputs = &handed_on,
                               .n_inputs = 1,
                               .outputs = &result,
                               .n_outputs = 1,
                               .lower = lower };
  const Proxy proxy = {
    { .state.entry = node->state.entry, .type = &type }, node, output, find_place (self, node)
  };
  const InlayCompilation compilation = { .assets = request->assets,
                                         .flags = request->flags,
                                         .mesh = request->mesh,
                                         .channel = request->channel };

  return inlay_compile_expanded (self->document, &proxy.node, 0, compilation, error);
}

InlayProgram *
inlay_places_compile (const InlayPlaces *self, const InlayNode *node, guint output,
                      const InlayPlaceRequest *request, GError **error)
{
  return compile_proxy (self, node, output, lower_in_place, request, error);
}

InlayProgram *
inlay_places_compile_coverage (const InlayPlaces *self, const InlayNode *node,
                               const InlayPlaceRequest *request)
{
  return find_place (self, node).is_in_decal
             ? compile_proxy (self, node, 0, lower_coverage, request, NULL)
             : NULL;
}
