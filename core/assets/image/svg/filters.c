#include "core/assets/image/svg/filters.h"

#include "core/assets/image/svg/idioms.h"
#include "core/assets/image/svg/path-tree.h"
#include "core/assets/image/svg/primitives.h"
#include "core/kernels/path-codes.h"

/* A result is drawn again for each use, so a short filter could take very many copies. */
#define MAX_COPIES 32
#define MAX_PRIMITIVES 200

typedef enum {
  PIXELS,
  NOTHING,
  SOURCE,
  OFFSET,
  EFFECT,
} Kind;

typedef struct Step Step;
struct Step {
  Kind kind;
  /* NULL for the source, its alpha, and the first layers of a merge. */
  xmlNode *primitive;
  /* The Steps that the primitive reads. */
  GPtrArray *inputs;
  /* An offset moves @lower. An effect changes it, by @upper if there is one. */
  const Step *lower, *upper;
  double offset[2];
  InlaySvgEffect effect;
  /* Of the element, that drawing it takes. */
  guint n_copies;
};

struct InlaySvgFilter {
  InlaySvgEditor *editor;
  /* A copy, in which each primitive has a result of its own and names its inputs. */
  xmlNode *definition;
  xmlNode *element;
  gboolean is_opaque;
  GPtrArray *steps;
  /* From the original names of results to their Steps. */
  GHashTable *results;
  const Step *source, *last;
  GPtrArray *copies;
};

static void
free_step (gpointer data)
{
  Step *step = data;

  g_ptr_array_unref (step->inputs);
  g_clear_pointer (&step->effect.numbers, g_array_unref);
  g_free (step);
}

static Step *
add_step (InlaySvgFilter *self, Kind kind)
{
  Step *step = g_new (Step, 1);

  *step = (Step){ kind, .inputs = g_ptr_array_new (), .n_copies = kind != NOTHING };
  g_ptr_array_add (self->steps, step);
  return step;
}

static Step *
add_alpha (InlaySvgFilter *self)
{
  Step *step = add_step (self, EFFECT);

  step->lower = self->source;
  step->effect = (InlaySvgEffect){ .operation = PATH_MATRIX,
                                   .numbers = g_array_new (FALSE, TRUE, sizeof (InlayPathTexel)) };
  g_array_set_size (step->effect.numbers, 6);
  g_array_index (step->effect.numbers, InlayPathTexel, 4).w = 1;
  return step;
}

static gboolean
has_paths (const Step *step)
{
  return step != NULL && step->kind > NOTHING;
}

/* Returns NULL for one of the inputs that no drawing program uses, such as the background. */
static const Step *
connect_input (InlaySvgFilter *self, Step *step, xmlNode *reader, const char *attribute)
{
  g_autofree char *name = inlay_svg_get_attribute (reader, attribute);
  const Step *input = name != NULL ? g_hash_table_lookup (self->results, name) : self->last;

  if (input == NULL)
    return NULL;
  g_ptr_array_add (step->inputs, (gpointer) input);

  g_autofree char *result =
      input->primitive != NULL ? inlay_svg_get_attribute (input->primitive, "result") : NULL;

  inlay_svg_set (reader, attribute, input == self->source ? "SourceGraphic" : result);
  return input;
}

static gboolean
connect_all (InlaySvgFilter *self, Step *step)
{
  static const char *const binary[] = { "feBlend", "feComposite", "feDisplacementMap", NULL };
  static const char *const generators[] = { "feFlood", "feImage", "feTurbulence", NULL };
  const char *kind = (const char *) step->primitive->name;

  if (g_str_equal (kind, "feMerge")) {
    INLAY_SVG_FOR_EACH_CHILD (layer, step->primitive)
    {
      if (connect_input (self, step, layer, "in") == NULL)
        return FALSE;
    }
    return step->inputs->len <= MAX_COPIES;
  }
  return g_strv_contains (generators, kind) ||
         ((!g_strv_contains (binary, kind) || connect_input (self, step, step->primitive, "in2")) &&
          connect_input (self, step, step->primitive, "in"));
}

static gboolean
is_idle_blur (const xmlNode *primitive)
{
  g_autoptr (GArray) deviations = inlay_svg_get_numbers (primitive, "stdDeviation");
  gboolean is_idle = inlay_svg_is (primitive, "feGaussianBlur");

  for (guint i = 0; i < deviations->len; i++)
    is_idle &= g_array_index (deviations, double, i) == 0;
  return is_idle;
}

static gboolean
read_effect (const InlaySvgFilter *self, Step *step)
{
  g_autofree char *space =
      inlay_svg_editor_get_inherited (self->editor, step->primitive, "color-interpolation-filters");
  const gboolean is_linear = space == NULL || g_str_equal (space, "linearRGB");

  if (!inlay_svg_primitive_read (step->primitive, is_linear, &step->effect))
    return FALSE;
  /* What is opaque covers its shadow alike in either space. */
  if (step->effect.operation == PATH_BLEND_NORMAL && (!is_linear || self->is_opaque))
    g_clear_pointer (&step->effect.numbers, g_array_unref);
  return TRUE;
}

/* Gives @step its first input as the lower and its last as the upper, merging any between. */
static void
stack_inputs (InlaySvgFilter *self, Step *step)
{
  const GPtrArray *inputs = step->inputs;

  step->lower = inputs->pdata[0];
  for (guint i = 1; i + 1 < inputs->len; i++) {
    Step *layer = add_step (self, EFFECT);

    layer->effect = step->effect;
    if (layer->effect.numbers != NULL)
      g_array_ref (layer->effect.numbers);
    layer->lower = step->lower;
    layer->upper = inputs->pdata[i];
    step->lower = layer;
  }
  step->upper = inputs->len > 1 ? inputs->pdata[inputs->len - 1] : NULL;
}

static Kind
classify (InlaySvgFilter *self, Step *step)
{
  xmlNode *primitive = step->primitive;
  gboolean reads_paths = FALSE;
  guint n_copies = 0;

  if (inlay_svg_is (primitive, "feFlood") && inlay_svg_has (primitive, "flood-opacity", "0"))
    return NOTHING;
  for (guint i = 0; i < step->inputs->len; i++) {
    reads_paths |= has_paths (step->inputs->pdata[i]);
    n_copies += ((const Step *) step->inputs->pdata[i])->n_copies;
  }
  /* A region of the primitive's own would cut its result. */
  if (!reads_paths || n_copies > MAX_COPIES || !inlay_svg_has (primitive, "width", NULL) ||
      !inlay_svg_has (primitive, "height", NULL))
    return PIXELS;

  const gboolean moves = inlay_svg_is (primitive, "feOffset") || is_idle_blur (primitive);

  if (moves ? inlay_svg_has (self->definition, "primitiveUnits", "objectBoundingBox")
            : !read_effect (self, step))
    return PIXELS;
  step->offset[0] = inlay_svg_get_number (primitive, "dx", 0);
  step->offset[1] = inlay_svg_get_number (primitive, "dy", 0);
  step->n_copies = n_copies;
  stack_inputs (self, step);
  return moves ? OFFSET : EFFECT;
}

static void
note_resolution (InlaySvgEditor *editor, const xmlNode *primitive)
{
  static const char *const edgy[] = { "feDisplacementMap", "feTurbulence", "feImage", NULL };
  /* librsvg measures these in pixels. */
  static const char *const bound[] = { "feMorphology", "feConvolveMatrix", "feDiffuseLighting",
                                       "feSpecularLighting", NULL };

  editor->result->wants_fine_pixels |= g_strv_contains (edgy, (const char *) primitive->name);
  editor->keeps_resolution |= g_strv_contains (bound, (const char *) primitive->name);
}

static gboolean
read_primitive (InlaySvgFilter *self, xmlNode *primitive)
{
  Step *step = add_step (self, PIXELS);
  char *name = inlay_svg_get_attribute (primitive, "result");
  g_autofree char *own_name = g_strdup_printf ("step-%u", self->steps->len);

  step->primitive = primitive;
  note_resolution (self->editor, primitive);

  const gboolean is_connected = connect_all (self, step);

  step->kind = classify (self, step);
  if (name != NULL)
    g_hash_table_insert (self->results, name, step);
  inlay_svg_set (primitive, "result", own_name);
  self->last = step;
  return is_connected && self->steps->len <= MAX_PRIMITIVES;
}

InlaySvgFilter *
inlay_svg_filter_new (InlaySvgEditor *editor, xmlNode *definition, xmlNode *element)
{
  g_autoptr (InlaySvgFilter) self = g_new0 (InlaySvgFilter, 1);

  self->editor = editor;
  /* Beside the original, so as to inherit the same. */
  self->definition = inlay_svg_editor_copy (editor, definition->parent, definition);
  self->element = element;
  self->is_opaque = inlay_svg_is_opaque (editor, element);
  self->steps = g_ptr_array_new_with_free_func (free_step);
  self->results = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->source = self->last = add_step (self, SOURCE);
  g_hash_table_insert (self->results, g_strdup ("SourceGraphic"), (gpointer) self->source);
  g_hash_table_insert (self->results, g_strdup ("SourceAlpha"), add_alpha (self));

  if (self->is_opaque)
    inlay_svg_recast_figma_shadows (self->definition);
  INLAY_SVG_FOR_EACH_CHILD (primitive, self->definition)
  {
    if (g_str_has_prefix ((const char *) primitive->name, "fe") &&
        !read_primitive (self, primitive))
      return NULL;
  }
  return has_paths (self->last) && self->last != self->source ? g_steal_pointer (&self) : NULL;
}

void
inlay_svg_filter_free (InlaySvgFilter *self)
{
  xmlUnlinkNode (self->definition);
  xmlFreeNode (self->definition);
  g_ptr_array_unref (self->steps);
  g_hash_table_unref (self->results);
  g_free (self);
}

/* Copies the primitives that @step needs, and are not yet @copied, to @filter. */
static void
copy_primitives (InlaySvgFilter *self, const Step *step, xmlNode *filter, GHashTable *copied)
{
  if (step->primitive == NULL || !g_hash_table_add (copied, (gpointer) step))
    return;
  for (guint i = 0; i < step->inputs->len; i++)
    copy_primitives (self, step->inputs->pdata[i], filter, copied);
  inlay_svg_editor_copy (self->editor, filter, step->primitive);
}

static void
draw_pixels (InlaySvgFilter *self, const Step *step, xmlNode *parent)
{
  g_autoptr (GHashTable) copied = g_hash_table_new (NULL, NULL);
  /* With its attributes, but no children. */
  xmlNode *filter = xmlDocCopyNode (self->definition, parent->doc, 2);

  copy_primitives (self, step, xmlAddNextSibling (self->definition, filter), copied);
  inlay_svg_editor_refer (self->editor, inlay_svg_editor_copy (self->editor, parent, self->element),
                          "filter", filter);
}

/* Returns a new group in @parent that is moved by @offset. */
static xmlNode *
add_moved_group (InlaySvgFilter *self, xmlNode *parent, const double offset[2])
{
  xmlNode *region = inlay_svg_add (parent, "g");
  xmlNode *moved = inlay_svg_add (region, "g");

  /* One that follows the bounding box would move too, and so cut nothing more. */
  if (inlay_svg_has (self->definition, "filterUnits", "userSpaceOnUse"))
    inlay_svg_editor_clip_to_region (self->editor, region, self->definition);
  inlay_svg_translate (moved, offset[0], offset[1]);
  return moved;
}

static void
draw_source (InlaySvgFilter *self, xmlNode *parent)
{
  xmlNode *group = inlay_svg_add (parent, "g");
  xmlNode *copy = inlay_svg_editor_copy (self->editor, group, self->element);

  inlay_svg_editor_clip_to_region (self->editor, group, self->definition);
  inlay_svg_add_style (group, "isolation:isolate");
  inlay_svg_add_style (copy, "filter:none");
  g_ptr_array_add (self->copies, copy);
}

static void
draw_leaf (InlaySvgFilter *self, const Step *step, xmlNode *parent, const double offset[2])
{
  if (offset[0] != 0 || offset[1] != 0)
    parent = add_moved_group (self, parent, offset);
  if (step->kind == PIXELS)
    draw_pixels (self, step, parent);
  else
    draw_source (self, parent);
}

/* @role is what a step has if it stands next in @parent. */
static void
draw (InlaySvgFilter *self, const Step *step, xmlNode *parent, const double offset[2],
      InlaySvgRole role)
{
  if (step == NULL || step->kind == NOTHING)
    return;
  if (step->kind == OFFSET) {
    draw (self, step->lower, parent,
          (const double[]){ offset[0] + step->offset[0], offset[1] + step->offset[1] }, role);
  } else if (step->kind != EFFECT) {
    draw_leaf (self, step, parent, offset);
  } else if (step->effect.numbers == NULL) {
    draw (self, step->lower, parent, offset, role);
    draw (self, step->upper, parent, offset, INLAY_SVG_ROLE_STEP);
  } else {
    xmlNode *group = inlay_svg_add (parent, "g");

    inlay_svg_editor_mark (self->editor, group,
                           (InlaySvgEffect){ role, step->effect.operation, step->effect.numbers });
    draw (self, step->lower, group, offset, INLAY_SVG_ROLE_INNER_STEP);
    if (step->upper != NULL)
      draw (self, step->upper, inlay_svg_editor_add_operand (self->editor, group), offset,
            INLAY_SVG_ROLE_INNER_STEP);
  }
}

GPtrArray *
inlay_svg_filter_draw (InlaySvgFilter *self, xmlNode *parent)
{
  self->copies = g_ptr_array_new ();
  draw (self, self->last, parent, (const double[]){ 0, 0 }, INLAY_SVG_ROLE_STEP);
  return g_steal_pointer (&self->copies);
}
