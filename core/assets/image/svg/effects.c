#include "core/assets/image/svg/filters.h"
#include "core/kernels/path-codes.h"

/* Of the elements that are copied. Effects past that stay pixels. */
#define MAX_COPIED 100000
#define MAX_DEPTH 64

/* A mask inherits from where it is defined, and not from what it is used on. */
#define INITIAL_STYLE                                                                              \
  "fill:#000;fill-opacity:1;fill-rule:nonzero;stroke:none;stroke-opacity:1;stroke-width:1;"        \
  "stroke-dasharray:none;stroke-linecap:butt;stroke-linejoin:miter;stroke-miterlimit:4"
#define NO_EFFECTS "opacity:1;clip-path:none;mask:none;mix-blend-mode:normal"

static void unfold (InlaySvgEditor *self, xmlNode *element, guint depth);

float
inlay_svg_find_blend (const char *name)
{
  /* By their numbers in core/kernels/path-codes.h. */
  static const char *const blends[] = { "normal",     "multiply",   "screen",      "darken",
                                        "lighten",    "difference", "exclusion",   "overlay",
                                        "hard-light", "soft-light", "color-dodge", "color-burn",
                                        "hue",        "saturation", "color",       "luminosity" };

  for (guint i = 0; i < G_N_ELEMENTS (blends); i++) {
    if (g_strcmp0 (name, blends[i]) == 0)
      return (float) i;
  }
  return -1;
}

/* Returns FALSE if a style sheet is not understood. */
static gboolean
survey (InlaySvgEditor *self, xmlNode *element)
{
  g_autofree char *id = inlay_svg_get_attribute (element, "id");
  g_autofree char *address = inlay_svg_get_attribute (element, "href");
  gboolean is_understood = TRUE;

  if (id != NULL && !g_hash_table_contains (self->by_id, id))
    g_hash_table_insert (self->by_id, g_steal_pointer (&id), element);
  if (address != NULL && address[0] == '#')
    g_hash_table_add (self->reused, g_strdup (address + 1));
  if (inlay_svg_is (element, "style")) {
    xmlChar *sheet = xmlNodeGetContent (element);

    is_understood = inlay_svg_style_add_sheet (self->style, (const char *) sheet);
    xmlFree (sheet);
  }
  INLAY_SVG_FOR_EACH_CHILD (each, element)
  is_understood &= survey (self, each);
  return is_understood;
}

/* Returns the <filter> or <mask> that is the whole of that property of @element, or NULL. */
static xmlNode *
find_definition (const InlaySvgEditor *self, const xmlNode *element, const char *kind)
{
  g_autofree char *value = inlay_svg_style_get (self->style, element, kind);
  xmlNode *found = inlay_svg_editor_follow (self, value);

  return inlay_svg_is (found, kind) ? found : NULL;
}

/* Returns 0 for none. Cairo 1.16 writes only some blend modes as they are, and 1.18 none. */
static float
find_own_blend (const InlaySvgEditor *self, const xmlNode *element)
{
  g_autofree char *mode = inlay_svg_style_get (self->style, element, "mix-blend-mode");
  const float blend = inlay_svg_find_blend (mode);

  return MAX (blend, PATH_BLEND_NORMAL);
}

static xmlNode *
find_used (const InlaySvgEditor *self, const xmlNode *element)
{
  g_autofree char *address =
      inlay_svg_is (element, "use") ? inlay_svg_get_attribute (element, "href") : NULL;

  return address != NULL && address[0] == '#' ? g_hash_table_lookup (self->by_id, address + 1)
                                              : NULL;
}

static gboolean
holds_effects (InlaySvgEditor *self, xmlNode *element, guint depth)
{
  gpointer verdict = NULL;

  if (element == NULL || depth >= MAX_DEPTH ||
      g_hash_table_lookup_extended (self->verdicts, element, NULL, &verdict))
    return verdict != NULL;
  /* This ends a loop of uses. */
  g_hash_table_insert (self->verdicts, element, NULL);

  gboolean holds = find_definition (self, element, "filter") != NULL ||
                   find_definition (self, element, "mask") != NULL ||
                   find_own_blend (self, element) > 0 ||
                   holds_effects (self, find_used (self, element), depth + 1);

  INLAY_SVG_FOR_EACH_CHILD (each, element)
  holds = holds || holds_effects (self, each, depth + 1);
  g_hash_table_insert (self->verdicts, element, holds ? element : NULL);
  return holds;
}

/* The `x` and `y` of a <use> move its effects too. */
static void
lift_transform (xmlNode *element, xmlNode *group)
{
  inlay_svg_copy_attribute (group, "transform", element, NULL);
  xmlUnsetProp (element, BAD_CAST "transform");
  if (!inlay_svg_is (element, "use"))
    return;
  inlay_svg_translate (group, inlay_svg_get_number (element, "x", 0),
                       inlay_svg_get_number (element, "y", 0));
  xmlUnsetProp (element, BAD_CAST "x");
  xmlUnsetProp (element, BAD_CAST "y");
}

/* Moves all that applies after a filter to new groups round @element. */
static void
lift_effects (InlaySvgEditor *self, xmlNode *element)
{
  static const char *const properties[] = { "opacity", "clip-path", "mix-blend-mode" };
  const float blend = find_own_blend (self, element);
  xmlNode *group = inlay_svg_wrap (element, "g");

  for (guint i = 0; i < G_N_ELEMENTS (properties); i++) {
    g_autofree char *value = inlay_svg_style_get (self->style, element, properties[i]);
    g_autofree char *declaration = g_strjoin (":", properties[i], value, NULL);

    if (value != NULL)
      inlay_svg_add_style (group, declaration);
  }
  if (blend > 0) {
    inlay_svg_add_style (group, "mix-blend-mode:normal");
    inlay_svg_editor_mark (self, inlay_svg_wrap (group, "g"),
                           (InlaySvgEffect){ INLAY_SVG_ROLE_BLEND, blend, NULL });
  }
  lift_transform (element, group);
  inlay_svg_add_style (element, NO_EFFECTS);
  self->has_changed = TRUE;
}

/* Returns a new group in @parent that hands on what @element does to its children. */
static xmlNode *
inherit (xmlNode *parent, xmlNode *element)
{
  if (element->parent != NULL && element->parent->type == XML_ELEMENT_NODE)
    parent = inherit (parent, element->parent);

  xmlNode *group = inlay_svg_add (parent, "g");

  group->properties = xmlCopyPropList (group, element->properties);
  xmlUnsetProp (group, BAD_CAST "id");
  xmlUnsetProp (group, BAD_CAST "transform");
  inlay_svg_add_style (group, NO_EFFECTS ";filter:none;display:inline");
  return group;
}

static void
unfold_mask (InlaySvgEditor *self, xmlNode *element, xmlNode *mask, guint depth)
{
  g_autofree char *type = inlay_svg_style_get (self->style, mask, "mask-type");
  xmlNode *region = inlay_svg_wrap (element, "g");
  xmlNode *masked = inlay_svg_wrap (region, "g");
  xmlNode *operand = inlay_svg_editor_add_operand (self, masked);
  xmlNode *shapes = inherit (operand, mask);

  inlay_svg_editor_clip_to_region (self, region, mask);
  inlay_svg_editor_mark (self, masked,
                         (InlaySvgEffect){ INLAY_SVG_ROLE_MASK,
                                           g_strcmp0 (type, "alpha") == 0 ? PATH_MASK_BY_ALPHA
                                                                          : PATH_MASK_BY_LUMINANCE,
                                           NULL });
  inlay_svg_add_style (operand, INITIAL_STYLE);
  INLAY_SVG_FOR_EACH_CHILD (each, mask)
  inlay_svg_editor_copy (self, shapes, each);
  unfold (self, shapes, depth + 1);
}

static void
unfold_filter (InlaySvgEditor *self, xmlNode *element, InlaySvgFilter *filter, guint depth)
{
  xmlNode *parent = element->parent;

  /* It stays for the sake of whatever is defined inside it. */
  inlay_svg_wrap (element, "defs");

  g_autoptr (GPtrArray) copies = inlay_svg_filter_draw (filter, parent);

  for (guint i = 0; i < copies->len; i++)
    unfold (self, copies->pdata[i], depth + 1);
}

/* Makes @element, a <use>, draw a copy of @used whose effects are unfolded. */
static void
unfold_use (InlaySvgEditor *self, xmlNode *element, xmlNode *used, guint depth)
{
  if (!g_hash_table_contains (self->twins, used)) {
    /* A symbol takes its size from the <use> only if that names it directly. */
    const gboolean is_viewport = inlay_svg_is (used, "symbol") || inlay_svg_is (used, "svg");
    xmlNode *home = inlay_svg_add (self->definitions, "g");
    xmlNode *twin = inlay_svg_editor_copy (self, home, used);

    g_hash_table_insert (self->twins, used,
                         inlay_svg_editor_name (self, is_viewport ? twin : home));
    unfold (self, twin, depth + 1);
  }

  const xmlAttr *link = xmlHasProp (element, BAD_CAST "href");

  xmlSetNsProp (element, link->ns, link->name, g_hash_table_lookup (self->twins, used));
}

/* If something else draws @element too, perhaps through a filter, leaves that an untouched copy.
 * Of two elements with one id, librsvg takes the first. */
static void
keep_original (InlaySvgEditor *self, xmlNode *element)
{
  g_autofree char *id = inlay_svg_get_attribute (element, "id");

  if (id == NULL || !g_hash_table_contains (self->reused, id) ||
      g_hash_table_lookup (self->by_id, id) != element)
    return;

  xmlNode *store = inlay_svg_add (inlay_svg_wrap (element, "g"), "defs");

  xmlAddPrevSibling (element, store);
  g_hash_table_insert (self->by_id, g_steal_pointer (&id),
                       inlay_svg_editor_copy (self, store, element));
}

static void
unfold_contents (InlaySvgEditor *self, xmlNode *element, guint depth)
{
  xmlNode *used = find_used (self, element);

  if (holds_effects (self, used, 0))
    unfold_use (self, element, used, depth);
  /* Each is replaced by groups as it is unfolded. */
  for (xmlNode *next, *each = xmlFirstElementChild (element); each != NULL; each = next) {
    next = xmlNextElementSibling (each);
    if (!inlay_svg_is (each, "symbol"))
      unfold (self, each, depth + 1);
  }
}

/* Whether groups round it can take over its effects, in the space that its `transform` gives. */
static gboolean
can_lift (const xmlNode *element)
{
  static const char *const kinds[] = { "g",    "a",     "switch",   "path",    "rect",
                                       "line", "text",  "circle",   "ellipse", "polygon",
                                       "use",  "image", "polyline", NULL };
  g_autofree char *style = inlay_svg_get_attribute (element, "style");

  for (guint i = 0; i < 2 && inlay_svg_is (element, "use"); i++) {
    g_autofree char *place = inlay_svg_get_attribute (element, i == 0 ? "x" : "y");

    /* A transform has no units. */
    if (place != NULL && place[strspn (place, "0123456789+-.eE px")] != '\0')
      return FALSE;
  }
  return g_strv_contains (kinds, (const char *) element->name) &&
         (style == NULL || !g_regex_match_simple ("(^|[; ])transform *:", style, G_REGEX_RAW, 0));
}

static void
unfold (InlaySvgEditor *self, xmlNode *element, guint depth)
{
  const gboolean is_viewport = inlay_svg_is (element, "symbol") || inlay_svg_is (element, "svg");

  if (depth >= MAX_DEPTH || self->n_copied >= MAX_COPIED || !(is_viewport || can_lift (element)) ||
      !holds_effects (self, element, 0))
    return;

  xmlNode *mask = find_definition (self, element, "mask");

  /* No mark would be seen inside what librsvg masks, or filters. */
  if (mask != NULL &&
      (is_viewport || inlay_svg_has (mask, "maskContentUnits", "objectBoundingBox")))
    return;
  if (depth > 0)
    keep_original (self, element);

  g_autofree char *filters = inlay_svg_style_get (self->style, element, "filter");
  xmlNode *definition = find_definition (self, element, "filter");
  g_autoptr (InlaySvgFilter) filter =
      definition != NULL && !is_viewport ? inlay_svg_filter_new (self, definition, element) : NULL;

  if (!is_viewport && (filter != NULL || mask != NULL || find_own_blend (self, element) > 0)) {
    lift_effects (self, element);
    if (mask != NULL)
      unfold_mask (self, element, mask, depth);
  }
  if (filter != NULL)
    unfold_filter (self, element, filter, depth);
  else if (filters == NULL || g_str_equal (filters, "none"))
    unfold_contents (self, element, depth);
}

static void
clear_effect (gpointer data)
{
  g_clear_pointer (&((InlaySvgEffect *) data)->numbers, g_array_unref);
}

void
inlay_svg_unfolded_free (InlaySvgUnfolded *self)
{
  if (self->drawing != NULL)
    g_string_free (self->drawing, TRUE);
  g_array_unref (self->effects);
  g_free (self);
}

static InlaySvgUnfolded *
unfold_document (xmlDoc *document)
{
  g_autoptr (InlaySvgUnfolded) result = g_new0 (InlaySvgUnfolded, 1);
  g_autoptr (InlaySvgStyle) style = inlay_svg_style_new ();
  g_autoptr (GHashTable) by_id = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) reused = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) twins = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GHashTable) verdicts = g_hash_table_new (NULL, NULL);
  InlaySvgEditor self = { style, by_id, reused, twins, verdicts, .result = result };
  xmlNode *root = xmlDocGetRootElement (document);

  result->effects = g_array_new (FALSE, FALSE, sizeof (InlaySvgEffect));
  g_array_set_clear_func (result->effects, clear_effect);
  if (!survey (&self, root))
    return NULL;
  self.definitions = inlay_svg_add (root, "defs");
  unfold (&self, root, 0);
  result->wants_fine_pixels &= !self.keeps_resolution;
  if (!(self.has_changed || result->wants_fine_pixels) ||
      result->effects->len > INLAY_SVG_MAX_EFFECTS)
    return NULL;
  result->drawing = inlay_svg_print (document);
  return g_steal_pointer (&result);
}

InlaySvgUnfolded *
inlay_svg_unfold_effects (const GString *drawing)
{
  g_autoptr (xmlDoc) document = inlay_svg_parse (drawing);

  return document != NULL ? unfold_document (document) : NULL;
}
