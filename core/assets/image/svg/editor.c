#include "core/assets/image/svg/editor.h"

#include <math.h>

/* Little else survives the way through librsvg and Cairo, so an effect is announced by an opacity
 * that no artist would choose. Cairo writes six decimals, and draws nothing under 1/256. */
#define FIRST_MARK 0.004003
#define MARK_STRIDE 0.00001
#define MARK_TOLERANCE 5e-7
/* Illustrator's width for a region that clips nothing would overflow Cairo's coordinates. */
#define ENDLESS 32766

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
