#include "core/assets/image/svg-editor.h"

#include "core/assets/image/contours.h"

#include <gio/gio.h>
#include <libxml/parser.h>
#include <math.h>

/* Little else survives the way through librsvg and Cairo, so an effect is announced by an opacity
 * that no artist would choose. Cairo writes six decimals, and draws nothing under 1/256. */
#define FIRST_MARK 0.004003
#define MARK_STRIDE 0.00001
#define MARK_TOLERANCE 5e-7
/* Illustrator's width for a region that clips nothing would overflow Cairo's coordinates. */
#define ENDLESS 32766

static int
read_stream (void *stream, char *buffer, int length)
{
  return (int) g_input_stream_read (stream, buffer, length, NULL, NULL);
}

xmlDoc *
inlay_svg_parse (const GString *drawing)
{
  g_autoptr (GInputStream) file =
      g_memory_input_stream_new_from_data (drawing->str, (gssize) drawing->len, NULL);
  g_autoptr (GZlibDecompressor) gunzip = g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP);
  g_autoptr (GInputStream) unzipped = g_converter_input_stream_new (file, G_CONVERTER (gunzip));
  const gboolean is_svgz = g_str_has_prefix (drawing->str, "\x1f\x8b");

  /* An embedded picture is one huge attribute. Entities are left as they are. */
  return xmlReadIO (read_stream, NULL, is_svgz ? unzipped : file, NULL, NULL,
                    XML_PARSE_HUGE | XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
}

GString *
inlay_svg_print (xmlDoc *document)
{
  xmlChar *text = NULL;
  int length = 0;

  xmlDocDumpMemoryEnc (document, &text, &length, "UTF-8");

  GString *drawing = g_string_new_len ((const char *) text, length);

  xmlFree (text);
  return drawing;
}

gboolean
inlay_svg_is (const xmlNode *element, const char *name)
{
  return element != NULL && xmlStrEqual (element->name, BAD_CAST name);
}

gboolean
inlay_svg_has (const xmlNode *element, const char *name, const char *value)
{
  g_autofree char *found = inlay_svg_get_attribute (element, name);

  return g_strcmp0 (found, value) == 0;
}

GArray *
inlay_svg_get_numbers (const xmlNode *element, const char *name)
{
  g_autofree char *value = inlay_svg_get_attribute (element, name);
  const char *text = value != NULL ? value : "";
  GArray *numbers = g_array_new (FALSE, FALSE, sizeof (double));

  inlay_read_numbers (&text, G_MAXUINT, numbers);
  return numbers;
}

double
inlay_svg_get_number (const xmlNode *element, const char *name, double otherwise)
{
  g_autoptr (GArray) numbers = inlay_svg_get_numbers (element, name);

  return numbers->len > 0 ? g_array_index (numbers, double, 0) : otherwise;
}

void
inlay_svg_set (xmlNode *element, const char *name, const char *value)
{
  if (value != NULL)
    xmlSetProp (element, BAD_CAST name, BAD_CAST value);
}

void
inlay_svg_copy_attribute (xmlNode *to, const char *name, const xmlNode *from, const char *otherwise)
{
  g_autofree char *value = inlay_svg_get_attribute (from, name);

  inlay_svg_set (to, name, value != NULL ? value : otherwise);
}

void
inlay_svg_add_style (xmlNode *element, const char *declarations)
{
  g_autofree char *old = inlay_svg_get_attribute (element, "style");
  g_autofree char *style = g_strjoin (";", old != NULL ? old : "", declarations, NULL);

  inlay_svg_set (element, "style", style);
}

void
inlay_svg_translate (xmlNode *element, double x, double y)
{
  char numbers[2][G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *old = inlay_svg_get_attribute (element, "transform");
  g_autofree char *transform = g_strdup_printf ("%s translate(%s %s)", old != NULL ? old : "",
                                                g_ascii_dtostr (numbers[0], sizeof numbers[0], x),
                                                g_ascii_dtostr (numbers[1], sizeof numbers[1], y));

  inlay_svg_set (element, "transform", g_strchug (transform));
}

xmlNode *
inlay_svg_add (xmlNode *parent, const char *name)
{
  return xmlNewChild (parent, NULL, BAD_CAST name, NULL);
}

xmlNode *
inlay_svg_wrap (xmlNode *element, const char *name)
{
  xmlNode *wrapper = xmlNewDocNode (element->doc, element->parent->ns, BAD_CAST name, NULL);

  xmlReplaceNode (element, wrapper);
  xmlAddChild (wrapper, element);
  return wrapper;
}

static guint
count_elements (xmlNode *element)
{
  guint count = 1;

  INLAY_SVG_FOR_EACH_CHILD (each, element)
  count += count_elements (each);
  return count;
}

xmlNode *
inlay_svg_editor_copy (InlaySvgEditor *self, xmlNode *parent, xmlNode *element)
{
  self->n_copied += count_elements (element);
  return xmlAddChild (parent, xmlDocCopyNode (element, element->doc, 1));
}

char *
inlay_svg_editor_name (InlaySvgEditor *self, xmlNode *element)
{
  char *address = g_strdup_printf ("#inlay-unfolded-%u", self->n_names++);

  inlay_svg_set (element, "id", address + 1);
  return address;
}

void
inlay_svg_editor_refer (InlaySvgEditor *self, xmlNode *user, const char *property,
                        xmlNode *definition)
{
  g_autofree char *address = inlay_svg_editor_name (self, definition);
  g_autofree char *declaration = g_strdup_printf ("%s:url(%s)", property, address);

  inlay_svg_add_style (user, declaration);
}

static gboolean
are_equal (const InlaySvgEffect *a, const InlaySvgEffect *b)
{
  if (a->role != b->role || a->operation != b->operation)
    return FALSE;
  if (a->numbers == NULL || b->numbers == NULL)
    return a->numbers == b->numbers;
  /* One operation always has as many. */
  return memcmp (a->numbers->data, b->numbers->data,
                 (gsize) a->numbers->len * g_array_get_element_size (a->numbers)) == 0;
}

void
inlay_svg_editor_mark (InlaySvgEditor *self, xmlNode *group, InlaySvgEffect effect)
{
  GArray *effects = self->result->effects;
  char opacity[G_ASCII_DTOSTR_BUF_SIZE];
  guint index = 0;

  while (index < effects->len &&
         !are_equal (&effect, &g_array_index (effects, InlaySvgEffect, index)))
    index++;
  if (index == effects->len && index <= INLAY_SVG_MAX_EFFECTS) {
    if (effect.numbers != NULL)
      g_array_ref (effect.numbers);
    g_array_append_val (effects, effect);
  }
  g_ascii_formatd (opacity, sizeof opacity, "%f", FIRST_MARK + index * MARK_STRIDE);

  /* A style sheet's rule for all groups would overrule an attribute. */
  g_autofree char *declaration = g_strconcat ("opacity:", opacity, NULL);

  inlay_svg_add_style (group, declaration);
}

xmlNode *
inlay_svg_editor_add_operand (InlaySvgEditor *self, xmlNode *step)
{
  xmlNode *operand = inlay_svg_add (step, "g");

  inlay_svg_editor_mark (self, operand, (InlaySvgEffect){ .role = INLAY_SVG_ROLE_OPERAND });
  return operand;
}

const InlaySvgEffect *
inlay_svg_unfolded_find (const InlaySvgUnfolded *self, double opacity)
{
  const double index = round ((opacity - FIRST_MARK) / MARK_STRIDE);

  return self != NULL && index >= 0 && index < self->effects->len &&
                 fabs (FIRST_MARK + index * MARK_STRIDE - opacity) < MARK_TOLERANCE
             ? &g_array_index (self->effects, InlaySvgEffect, (guint) index)
             : NULL;
}

void
inlay_svg_editor_clip_to_region (InlaySvgEditor *self, xmlNode *group, const xmlNode *owner)
{
  static const char *const names[] = { "x", "y", "width", "height" };
  const gboolean is_absolute = inlay_svg_has (
      owner, inlay_svg_is (owner, "mask") ? "maskUnits" : "filterUnits", "userSpaceOnUse");

  if (inlay_svg_has (owner, "width", G_STRINGIFY (ENDLESS)))
    return;

  xmlNode *clip = inlay_svg_add (self->definitions, "clipPath");
  xmlNode *region = inlay_svg_add (clip, "rect");

  inlay_svg_set (clip, "clipPathUnits", is_absolute ? NULL : "objectBoundingBox");
  for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
    g_autofree char *value = inlay_svg_get_attribute (owner, names[i]);
    const char *length = value != NULL ? value : i < 2 ? "-10%" : "120%";
    char share[G_ASCII_DTOSTR_BUF_SIZE];

    if (!is_absolute && strchr (length, '%') != NULL)
      length = g_ascii_dtostr (share, sizeof share, g_ascii_strtod (length, NULL) / 100);
    inlay_svg_set (region, names[i], length);
  }
  inlay_svg_editor_refer (self, group, "clip-path", clip);
}

xmlNode *
inlay_svg_editor_follow (const InlaySvgEditor *self, const char *value)
{
  if (value == NULL || !g_str_has_prefix (value, "url(") || strchr (value, '#') == NULL ||
      strchr (value + strlen ("url("), '(') != NULL)
    return NULL;

  const char *start = strchr (value, '#') + 1;
  g_autofree char *id = g_strndup (start, strcspn (start, ")'\" "));

  return g_hash_table_lookup (self->by_id, id);
}

char *
inlay_svg_editor_get_inherited (const InlaySvgEditor *self, const xmlNode *element,
                                const char *property)
{
  char *value = NULL;

  for (; value == NULL && element->type == XML_ELEMENT_NODE; element = element->parent)
    value = inlay_svg_style_get (self->style, element, property);
  return value;
}
