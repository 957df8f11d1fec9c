#include "core/assets/image/svg-effects.h"

#include "core/assets/image/svg-style.h"

#include <gio/gio.h>
#include <libxml/parser.h>

/* Of the elements that are copied. Effects past that stay pixels. */
#define MAX_COPIED 100000
#define MAX_DEPTH 64

/* A mask inherits from where it is defined, and not from what it is used on. */
#define INITIAL_STYLE                                                                              \
  "fill:#000;fill-opacity:1;fill-rule:nonzero;stroke:none;stroke-opacity:1;stroke-width:1;"        \
  "stroke-dasharray:none;stroke-linecap:butt;stroke-linejoin:miter;stroke-miterlimit:4;opacity:"
#define NO_EFFECTS "opacity:1;clip-path:none;mask:none;mix-blend-mode:normal"

typedef struct {
  xmlNode *root;
  InlaySvgStyle *style;
  GHashTable *by_id;
  /* The ids of what <use> draws again, perhaps through a filter. */
  GHashTable *reused;
  /* Where new filters and clip paths go. */
  xmlNode *definitions;
  guint n_names;
  guint n_copied;
  gboolean has_changed;
} Unfolder;

static gboolean
is (const xmlNode *element, const char *name)
{
  return element != NULL && xmlStrEqual (element->name, BAD_CAST name);
}

static gboolean
has (const xmlNode *element, const char *name, const char *value)
{
  g_autofree char *found = inlay_svg_get_attribute (element, name);

  return g_strcmp0 (found, value) == 0;
}

static void
set (xmlNode *element, const char *name, const char *value)
{
  if (value != NULL)
    xmlSetProp (element, BAD_CAST name, BAD_CAST value);
}

static void
copy_attribute (xmlNode *to, const char *name, const xmlNode *from, const char *source,
                const char *otherwise)
{
  g_autofree char *value = inlay_svg_get_attribute (from, source);

  set (to, name, value != NULL ? value : otherwise);
}

static void
add_style (xmlNode *element, const char *declarations)
{
  g_autofree char *old = inlay_svg_get_attribute (element, "style");
  g_autofree char *style = g_strjoin (";", old != NULL ? old : "", declarations, NULL);

  set (element, "style", style);
}

static xmlNode *
add (xmlNode *parent, const char *name)
{
  return xmlNewChild (parent, NULL, BAD_CAST name, NULL);
}

static xmlNode *
wrap (Unfolder *self, xmlNode *element)
{
  xmlNode *group = xmlNewDocNode (element->doc, self->root->ns, BAD_CAST "g", NULL);

  xmlReplaceNode (element, group);
  xmlAddChild (group, element);
  self->has_changed = TRUE;
  return group;
}

static guint
count_elements (xmlNode *element)
{
  guint count = 1;

  for (xmlNode *each = xmlFirstElementChild (element); each; each = xmlNextElementSibling (each))
    count += count_elements (each);
  return count;
}

static xmlNode *
copy (Unfolder *self, xmlNode *element)
{
  self->n_copied += count_elements (element);
  return xmlDocCopyNode (element, element->doc, 1);
}

/* Names @definition, and makes it the @property of @user. */
static void
refer (Unfolder *self, xmlNode *user, const char *property, xmlNode *definition)
{
  g_autofree char *name = g_strdup_printf ("inlay-unfolded-%u", self->n_names++);
  g_autofree char *declaration = g_strdup_printf ("%s:url(#%s)", property, name);

  set (definition, "id", name);
  add_style (user, declaration);
}

/* Returns FALSE if a style sheet is not understood. */
static gboolean
survey (Unfolder *self, xmlNode *element)
{
  g_autofree char *id = inlay_svg_get_attribute (element, "id");
  g_autofree char *address = is (element, "use") ? inlay_svg_get_attribute (element, "href") : NULL;
  gboolean is_understood = TRUE;

  if (id != NULL && !g_hash_table_contains (self->by_id, id))
    g_hash_table_insert (self->by_id, g_steal_pointer (&id), element);
  if (address != NULL && address[0] == '#')
    g_hash_table_add (self->reused, g_strdup (address + 1));
  if (is (element, "style")) {
    xmlChar *sheet = xmlNodeGetContent (element);

    is_understood = inlay_svg_style_add_sheet (self->style, (const char *) sheet);
    xmlFree (sheet);
  }
  for (xmlNode *each = xmlFirstElementChild (element); each; each = xmlNextElementSibling (each))
    is_understood &= survey (self, each);
  return is_understood;
}

/* Returns the <filter> or <mask> that is the whole of @value, or NULL. */
static xmlNode *
follow (const Unfolder *self, const char *value, const char *kind)
{
  if (value == NULL || !g_str_has_prefix (value, "url(") || strchr (value, '#') == NULL ||
      strchr (value + strlen ("url("), '(') != NULL)
    return NULL;

  const char *start = strchr (value, '#') + 1;
  g_autofree char *id = g_strndup (start, strcspn (start, ")'\" "));
  xmlNode *found = g_hash_table_lookup (self->by_id, id);

  return is (found, kind) ? found : NULL;
}

/* Whether a filter ends by laying its source over something. */
static gboolean
casts_shadow (xmlNode *filter)
{
  xmlNode *last = xmlLastElementChild (filter);

  if (is (last, "feMerge"))
    return xmlLastElementChild (last) != NULL &&
           has (xmlLastElementChild (last), "in", "SourceGraphic");
  if (is (last, "feDropShadow"))
    return has (last, "in", "SourceGraphic") ||
           (has (last, "in", NULL) && xmlChildElementCount (filter) == 1);
  if (is (last, "feBlend"))
    return has (last, "in", "SourceGraphic") &&
           (has (last, "mode", NULL) || has (last, "mode", "normal"));
  return is (last, "feComposite") && has (last, "in", "SourceGraphic") &&
         (has (last, "operator", NULL) || has (last, "operator", "over"));
}

static void
spell_out_shadow (xmlNode *filter, xmlNode *shadow)
{
  xmlNode *blur = add (filter, "feGaussianBlur");
  xmlNode *offset = add (filter, "feOffset");

  set (blur, "in", "SourceAlpha");
  copy_attribute (blur, "stdDeviation", shadow, "stdDeviation", "2");
  copy_attribute (offset, "dx", shadow, "dx", "2");
  copy_attribute (offset, "dy", shadow, "dy", "2");
  set (offset, "result", "inlay-shadow");
  xmlUnlinkNode (shadow);
  xmlNodeSetName (xmlAddChild (filter, shadow), BAD_CAST "feFlood");

  xmlNode *tint = add (filter, "feComposite");

  set (tint, "in2", "inlay-shadow");
  set (tint, "operator", "in");
}

/* Makes a step of a filter hand on its input @kept unchanged. */
static void
bypass (xmlNode *step, const char *kept)
{
  g_autofree char *input = inlay_svg_get_attribute (step, kept);

  xmlUnsetProp (step, BAD_CAST "in");
  set (step, "in", input);
  xmlNodeSetName (step, BAD_CAST "feOffset");
}

/* Whether anything in @element sets an opacity, or has a paint that may. */
static gboolean
may_be_translucent (const Unfolder *self, xmlNode *element)
{
  static const char *const properties[] = { "opacity", "fill-opacity", "stroke-opacity" };

  for (guint i = 0; i < G_N_ELEMENTS (properties); i++) {
    g_autofree char *value = inlay_svg_style_get (self->style, element, properties[i]);

    if (value != NULL && g_ascii_strtod (value, NULL) != 1)
      return TRUE;
  }

  g_autofree char *fill = inlay_svg_style_get (self->style, element, "fill");
  gboolean may = fill != NULL && strchr (fill, '(') != NULL;

  for (xmlNode *each = xmlFirstElementChild (element); each; each = xmlNextElementSibling (each))
    may = may || may_be_translucent (self, each);
  return may;
}

/* Puts a copy of @element that shows only its shadow behind it. */
static void
unfold_shadow (Unfolder *self, xmlNode *element, xmlNode *original)
{
  xmlNode *filter = xmlAddChild (self->definitions, copy (self, original));
  xmlNode *last = xmlLastElementChild (filter);

  if (is (last, "feMerge")) {
    xmlNode *source = xmlLastElementChild (last);

    xmlUnlinkNode (source);
    xmlFreeNode (source);
  } else if (is (last, "feDropShadow")) {
    spell_out_shadow (filter, last);
  } else {
    bypass (last, "in2");
  }
  /* Figma cuts the shape out of its shadow, which would leave a ragged gap round the sharp one. */
  for (xmlNode *step = xmlFirstElementChild (filter); step; step = xmlNextElementSibling (step)) {
    if (has (step, "operator", "out") && has (step, "in2", "hardAlpha") &&
        !may_be_translucent (self, element))
      bypass (step, "in");
  }
  refer (self, xmlAddPrevSibling (element, copy (self, element)), "filter", filter);
  add_style (element, "filter:none");
}

/* Whether all that a filter adds to its source is inner shadows, as Figma writes them. */
static gboolean
shades_inside (xmlNode *filter)
{
  xmlNode *source = xmlNextElementSibling (xmlFirstElementChild (filter));
  xmlNode *last = xmlLastElementChild (filter);
  xmlNode *cut = xmlPreviousElementSibling (xmlPreviousElementSibling (last));

  return is (source, "feBlend") && has (source, "in", "SourceGraphic") &&
         has (xmlFirstElementChild (filter), "flood-opacity", "0") && is (last, "feBlend") &&
         is (cut, "feComposite") && has (cut, "in2", "hardAlpha") && has (cut, "k2", "-1");
}

static char *
get_inherited (const Unfolder *self, xmlNode *element, const char *property)
{
  char *value = NULL;

  for (; value == NULL && element->type == XML_ELEMENT_NODE; element = element->parent)
    value = inlay_svg_style_get (self->style, element, property);
  return value;
}

/* The one opaque, unstroked shape that is all that @element draws; or NULL. */
static xmlNode *
find_solid_shape (const Unfolder *self, xmlNode *element)
{
  static const char *const kinds[] = { "path", "rect", "circle", "ellipse", "polygon", NULL };
  xmlNode *shape = is (element, "g") && xmlChildElementCount (element) == 1
                       ? xmlFirstElementChild (element)
                       : element;
  g_autofree char *filter =
      shape != element ? inlay_svg_style_get (self->style, shape, "filter") : NULL;
  g_autofree char *stroke = get_inherited (self, shape, "stroke");
  g_autofree char *opacity = get_inherited (self, shape, "fill-opacity");
  g_autofree char *fill = get_inherited (self, shape, "fill");
  const gboolean is_solid =
      opacity == NULL && !may_be_translucent (self, element) &&
      (fill == NULL || g_regex_match_simple ("^(\\w+|#(\\w{3}){1,2})$", fill, G_REGEX_RAW, 0));

  return is_solid && filter == NULL && (stroke == NULL || g_str_equal (stroke, "none")) &&
                 g_strv_contains (kinds, (const char *) shape->name)
             ? shape
             : NULL;
}

/* Floods the filter's background with the colour of @shape, and cuts its outline from that. */
static void
unfold_inner_shadow (Unfolder *self, xmlNode *element, xmlNode *original, xmlNode *shape)
{
  g_autofree char *rule = get_inherited (self, shape, "fill-rule");
  g_autofree char *fill = get_inherited (self, shape, "fill");
  xmlNode *filter = xmlAddChild (self->definitions, copy (self, original));
  xmlNode *clip = add (self->definitions, "clipPath");
  xmlNode *outline = xmlAddChild (clip, copy (self, shape));

  add_style (outline, g_strcmp0 (rule, "evenodd") == 0 ? "filter:none;clip-rule:evenodd"
                                                       : "filter:none;clip-rule:nonzero");
  set (xmlFirstElementChild (filter), "flood-color", fill != NULL ? fill : "#000");
  set (xmlFirstElementChild (filter), "flood-opacity", "1");
  refer (self, element, "filter", filter);
  refer (self, wrap (self, element), "clip-path", clip);
}

/* Moves all that applies after a filter to a new group round @element, and returns that. */
static xmlNode *
lift_effects (Unfolder *self, xmlNode *element)
{
  static const char *const properties[] = { "opacity", "clip-path", "mask", "mix-blend-mode" };
  xmlNode *group = wrap (self, element);

  for (guint i = 0; i < G_N_ELEMENTS (properties); i++) {
    g_autofree char *value = inlay_svg_style_get (self->style, element, properties[i]);
    g_autofree char *declaration = g_strjoin (":", properties[i], value, NULL);

    if (value != NULL)
      add_style (group, declaration);
  }
  copy_attribute (group, "transform", element, "transform", NULL);
  xmlUnsetProp (element, BAD_CAST "transform");
  add_style (element, NO_EFFECTS);
  return group;
}

static void
clip_to_region (Unfolder *self, xmlNode *group, const xmlNode *mask)
{
  const gboolean is_absolute = has (mask, "maskUnits", "userSpaceOnUse");
  xmlNode *clip = add (self->definitions, "clipPath");
  xmlNode *region = add (clip, "rect");
  static const char *const names[] = { "x", "y", "width", "height" };

  set (clip, "clipPathUnits", is_absolute ? NULL : "objectBoundingBox");
  for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
    g_autofree char *value = inlay_svg_get_attribute (mask, names[i]);
    const char *length = value != NULL ? value : i < 2 ? "-10%" : "120%";
    char share[G_ASCII_DTOSTR_BUF_SIZE];

    if (!is_absolute && strchr (length, '%') != NULL)
      length = g_ascii_dtostr (share, sizeof share, g_ascii_strtod (length, NULL) / 100);
    set (region, names[i], length);
  }
  refer (self, group, "clip-path", clip);
}

/* Returns a new group in @parent that hands on what @element does to its children. */
static xmlNode *
inherit (xmlNode *parent, xmlNode *element)
{
  if (element->parent != NULL && element->parent->type == XML_ELEMENT_NODE)
    parent = inherit (parent, element->parent);

  xmlNode *group = add (parent, "g");

  group->properties = xmlCopyPropList (group, element->properties);
  xmlUnsetProp (group, BAD_CAST "id");
  xmlUnsetProp (group, BAD_CAST "transform");
  add_style (group, NO_EFFECTS ";filter:none;display:inline");
  return group;
}

/* @group is from lift_effects(). Returns the group that holds the mask's shapes. */
static xmlNode *
unfold_mask (Unfolder *self, xmlNode *group, xmlNode *element, xmlNode *mask)
{
  g_autofree char *type = inlay_svg_style_get (self->style, mask, "mask-type");
  xmlNode *region = wrap (self, element);
  xmlNode *masked = wrap (self, region);
  xmlNode *marked = add (masked, "g");
  xmlNode *shapes = inherit (marked, mask);

  add_style (group, "mask:none");
  clip_to_region (self, region, mask);
  set (masked, "opacity", G_STRINGIFY (INLAY_SVG_MARK_MASKED));
  set (marked, "style",
       g_strcmp0 (type, "alpha") == 0 ? INITIAL_STYLE G_STRINGIFY (INLAY_SVG_MARK_ALPHA_MASK)
                                      : INITIAL_STYLE G_STRINGIFY (INLAY_SVG_MARK_LUMINANCE_MASK));
  for (xmlNode *each = xmlFirstElementChild (mask); each; each = xmlNextElementSibling (each))
    xmlAddChild (shapes, copy (self, each));
  return shapes;
}

/* Whether it is drawn where it stands and nowhere else, in the space that its `transform` gives. */
static gboolean
is_plain (const Unfolder *self, const xmlNode *element)
{
  static const char *const kinds[] = { "g",    "a",     "switch",   "path",    "rect",
                                       "line", "text",  "circle",   "ellipse", "polygon",
                                       "use",  "image", "polyline", NULL };
  g_autofree char *id = inlay_svg_get_attribute (element, "id");
  g_autofree char *style = inlay_svg_get_attribute (element, "style");

  return g_strv_contains (kinds, (const char *) element->name) &&
         (id == NULL || !g_hash_table_contains (self->reused, id)) &&
         (style == NULL || strstr (style, ";transform:") == NULL) &&
         (!is (element, "use") || (has (element, "x", NULL) && has (element, "y", NULL)));
}

static void unfold_children (Unfolder *self, xmlNode *parent, guint depth);

static void
unfold (Unfolder *self, xmlNode *element, guint depth)
{
  g_autofree char *filters = inlay_svg_style_get (self->style, element, "filter");
  g_autofree char *masks = inlay_svg_style_get (self->style, element, "mask");
  xmlNode *filter = follow (self, filters, "filter");
  xmlNode *mask = follow (self, masks, "mask");
  const gboolean has_shadow = filter != NULL && casts_shadow (filter);
  const gboolean has_mask = mask != NULL && !has (mask, "maskContentUnits", "objectBoundingBox");
  xmlNode *shaded = filter != NULL && !has_shadow && shades_inside (filter)
                        ? find_solid_shape (self, element)
                        : NULL;
  xmlNode *group = has_shadow || has_mask || shaded != NULL ? lift_effects (self, element) : NULL;

  if (has_mask)
    unfold_children (self, unfold_mask (self, group, element, mask), depth + 1);
  if (has_shadow)
    unfold_shadow (self, element, filter);
  if (shaded != NULL)
    unfold_inner_shadow (self, element, filter, shaded);
  /* No mark would be seen inside what is still filtered. */
  if (has_shadow || filters == NULL || g_str_equal (filters, "none"))
    unfold_children (self, element, depth + 1);
}

static void
unfold_children (Unfolder *self, xmlNode *parent, guint depth)
{
  xmlNode *next = xmlFirstElementChild (parent);

  while (next != NULL && depth < MAX_DEPTH && self->n_copied < MAX_COPIED) {
    xmlNode *element = next;

    next = xmlNextElementSibling (element);
    if (is_plain (self, element))
      unfold (self, element, depth);
  }
}

static GString *
unfold_document (xmlDoc *document)
{
  g_autoptr (InlaySvgStyle) style = inlay_svg_style_new ();
  g_autoptr (GHashTable) by_id = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) reused = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Unfolder self = { xmlDocGetRootElement (document), style, by_id, .reused = reused };
  xmlChar *text = NULL;
  int length = 0;

  if (!survey (&self, self.root))
    return NULL;
  self.definitions = add (self.root, "defs");
  unfold_children (&self, self.root, 0);
  if (!self.has_changed)
    return NULL;
  xmlDocDumpMemoryEnc (document, &text, &length, "UTF-8");

  GString *unfolded = g_string_new_len ((const char *) text, length);

  xmlFree (text);
  return unfolded;
}

static int
read_stream (void *stream, char *buffer, int length)
{
  return (int) g_input_stream_read (stream, buffer, length, NULL, NULL);
}

GString *
inlay_svg_unfold_effects (const GString *drawing)
{
  g_autoptr (GInputStream) file =
      g_memory_input_stream_new_from_data (drawing->str, (gssize) drawing->len, NULL);
  g_autoptr (GZlibDecompressor) gunzip = g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP);
  g_autoptr (GInputStream) unzipped = g_converter_input_stream_new (file, G_CONVERTER (gunzip));
  const gboolean is_svgz = g_str_has_prefix (drawing->str, "\x1f\x8b");
  /* An embedded picture is one huge attribute. Entities are left as they are. */
  xmlDoc *document =
      xmlReadIO (read_stream, NULL, is_svgz ? unzipped : file, NULL, NULL,
                 XML_PARSE_HUGE | XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
  GString *unfolded = document != NULL ? unfold_document (document) : NULL;

  xmlFreeDoc (document);
  return unfolded;
}
