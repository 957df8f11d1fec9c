#include "core/assets/image/svg/idioms.h"

/* Takes @number, which is NULL for an opacity that is not set. */
static gboolean
is_one (char *number)
{
  g_autofree char *owned = number;

  return number == NULL || g_ascii_strtod (number, NULL) == 1;
}

static gboolean
is_opaque_paint (const InlaySvgEditor *editor, const char *paint)
{
  xmlNode *gradient = inlay_svg_editor_follow (editor, paint);
  gboolean is = inlay_svg_is (xmlFirstElementChild (gradient), "stop");

  INLAY_SVG_FOR_EACH_CHILD (stop, gradient)
  is &= is_one (inlay_svg_style_get (editor->style, stop, "stop-opacity"));
  return is || paint == NULL ||
         g_regex_match_simple ("^([a-z]+|#(\\w{3}){1,2}|rgb\\([^,/]*(,[^,/]*){0,2})$", paint,
                               G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

static gboolean
has_no_veil (const InlaySvgEditor *editor, const xmlNode *element)
{
  g_autofree char *mask = inlay_svg_style_get (editor->style, element, "mask");
  g_autofree char *filter = inlay_svg_style_get (editor->style, element, "filter");

  return mask == NULL && filter == NULL &&
         is_one (inlay_svg_style_get (editor->style, element, "opacity"));
}

gboolean
inlay_svg_is_opaque (const InlaySvgEditor *editor, xmlNode *element)
{
  g_autofree char *fill = inlay_svg_editor_get_inherited (editor, element, "fill");
  g_autofree char *stroke = inlay_svg_editor_get_inherited (editor, element, "stroke");
  gboolean is = !inlay_svg_is (element, "use") && !inlay_svg_is (element, "image") &&
                is_opaque_paint (editor, fill) && is_opaque_paint (editor, stroke) &&
                is_one (inlay_svg_editor_get_inherited (editor, element, "fill-opacity")) &&
                is_one (inlay_svg_editor_get_inherited (editor, element, "stroke-opacity"));

  INLAY_SVG_FOR_EACH_CHILD (each, element)
  is = is && has_no_veil (editor, each) && inlay_svg_is_opaque (editor, each);
  return is;
}

static xmlNode *
insert (xmlNode *next, const char *name, const char *result)
{
  xmlNode *primitive = xmlAddPrevSibling (next, inlay_svg_add (next->parent, name));

  inlay_svg_set (primitive, "result", result);
  return primitive;
}

/* The element itself ends as the step that lays the input over its shadow. */
static void
spell_out_shadow (xmlNode *shadow)
{
  inlay_svg_copy_attribute (insert (shadow, "feOffset", "inlay-caster"), "in", shadow, NULL);
  inlay_svg_copy_attribute (insert (shadow, "feGaussianBlur", NULL), "stdDeviation", shadow, "2");

  xmlNode *offset = insert (shadow, "feOffset", "inlay-shape");
  xmlNode *flood = insert (shadow, "feFlood", NULL);
  xmlNode *tint = insert (shadow, "feComposite", "inlay-shadow");

  inlay_svg_copy_attribute (offset, "dx", shadow, "2");
  inlay_svg_copy_attribute (offset, "dy", shadow, "2");
  flood->properties = xmlCopyPropList (flood, shadow->properties);
  xmlUnsetProp (flood, BAD_CAST "result");
  inlay_svg_set (tint, "in2", "inlay-shape");
  inlay_svg_set (tint, "operator", "in");
  xmlNodeSetName (shadow, BAD_CAST "feComposite");
  inlay_svg_set (shadow, "in", "inlay-caster");
  inlay_svg_set (shadow, "in2", "inlay-shadow");
}

/* Returns how many there were. The walk needs no stack, however deep the document. */
static guint
spell_out_shadows (xmlNode *element)
{
  guint count = 0;

  while (element != NULL) {
    xmlNode *next = xmlFirstElementChild (element);

    if (inlay_svg_is (element, "feDropShadow")) {
      spell_out_shadow (element);
      count++;
    }
    for (; next == NULL && element != NULL; element = element->parent)
      next = xmlNextElementSibling (element);
    element = next;
  }
  return count;
}

GString *
inlay_svg_spell_out_shadows (const GString *drawing)
{
  g_autoptr (xmlDoc) document = inlay_svg_parse (drawing);

  return spell_out_shadows (xmlDocGetRootElement (document)) > 0 ? inlay_svg_print (document)
                                                                 : NULL;
}

/* Figma cuts an inner shadow to the shape and then lays it on, which counts the edge twice. @cut
 * becomes the shadow without end, and the blend two steps later paints it on the shape alone. */
static void
recast_inner_shadow (xmlNode *cut)
{
  xmlNode *blend = xmlNextElementSibling (xmlNextElementSibling (cut));

  if (!inlay_svg_is (blend, "feBlend") ||
      !(inlay_svg_has (blend, "mode", NULL) || inlay_svg_has (blend, "mode", "normal")))
    return;
  xmlNodeSetName (cut, BAD_CAST "feColorMatrix");
  inlay_svg_set (cut, "values", "0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 -1 1");
  xmlNodeSetName (blend, BAD_CAST "feComposite");
  inlay_svg_set (blend, "operator", "atop");
}

void
inlay_svg_recast_figma_shadows (xmlNode *filter)
{
  xmlNode *first = xmlFirstElementChild (filter);
  xmlNode *second = xmlNextElementSibling (first);
  const gboolean has_only_shape = inlay_svg_is (second, "feBlend") &&
                                  inlay_svg_has (second, "in", "SourceGraphic") &&
                                  inlay_svg_has (first, "flood-opacity", "0");

  INLAY_SVG_FOR_EACH_CHILD (primitive, filter)
  {
    const gboolean cuts =
        inlay_svg_is (primitive, "feComposite") && inlay_svg_has (primitive, "in2", "hardAlpha");

    /* The shape hides that part of its shadow anyway, and cutting it out leaves a pale seam. */
    if (cuts && inlay_svg_has (primitive, "operator", "out"))
      xmlNodeSetName (primitive, BAD_CAST "feOffset");
    else if (cuts && has_only_shape && inlay_svg_has (primitive, "k2", "-1"))
      recast_inner_shadow (primitive);
  }
}
