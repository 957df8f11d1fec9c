#include "ui/canvas/palette.h"

static GdkRGBA
from_hex (guint rgb)
{
  return (GdkRGBA){ (rgb >> 16) / 255.0F, (rgb >> 8 & 0xff) / 255.0F, (rgb & 0xff) / 255.0F, 1 };
}

static GdkRGBA
choose (const CanvasPalette *self, guint light, guint dark)
{
  return from_hex (self->dark ? dark : light);
}

CanvasPalette
canvas_palette_from_widget (GtkWidget *widget)
{
  GtkStyleContext *style = gtk_widget_get_style_context (widget);
  CanvasPalette self = { 0 };
  GdkRGBA foreground;

  gtk_style_context_get_color (style, &foreground);
  self.dark = foreground.green > 0.5F;
  self.background = choose (&self, 0xeeeef1, 0x1b1b1e);
  self.card = choose (&self, 0xffffff, 0x313136);
  self.text = choose (&self, 0x232328, 0xf4f4f6);
  self.outline = self.dark ? (GdkRGBA){ 1, 1, 1, 0.09F } : (GdkRGBA){ 0, 0, 0, 0.14F };
  self.shadow = (GdkRGBA){ 0, 0, 0, self.dark ? 0.22F : 0.045F };
  self.error = choose (&self, 0xd01c2a, 0xff7b6e);
  if (!gtk_style_context_lookup_color (style, "accent_color", &self.accent))
    self.accent = self.text;
  return self;
}

GdkRGBA
canvas_palette_get_type_color (const CanvasPalette *self, InlayDataType type)
{
  switch (type) {
  case INLAY_DATA_VECTOR2:
  case INLAY_DATA_VECTOR:
    return choose (self, 0x6c63d9, 0xa29bff);
  case INLAY_DATA_COLOR:
    return choose (self, 0xd69200, 0xf5cb4a);
  case INLAY_DATA_SPACE:
    return choose (self, 0x2f7fdc, 0x6cb0f8);
  case INLAY_DATA_SHAPE:
    return choose (self, 0xd9534a, 0xff9488);
  case INLAY_DATA_TRANSPARENCY:
    return choose (self, 0x129fb0, 0x5fd9e3);
  case INLAY_DATA_DISPLACEMENT:
    return choose (self, 0xc04fb4, 0xe891dd);
  case INLAY_DATA_REFLECTANCE:
    return choose (self, 0x23a05f, 0x62d695);
  case INLAY_DATA_STATE:
    return choose (self, 0x7d8c1c, 0xc3d35a);
  case INLAY_DATA_PASS:
    return choose (self, 0xd96a1e, 0xffa361);
  case INLAY_DATA_FLOAT:
  case INLAY_DATA_NUMERIC:
  case INLAY_DATA_BOOLEAN:
  case INLAY_DATA_CHOICE:
  case INLAY_DATA_RAMP:
  case INLAY_DATA_CURVE:
  case INLAY_DATA_TEXT:
  case INLAY_DATA_FILE:
    break;
  }
  return choose (self, 0x80858f, 0xaeb2bb);
}

GdkRGBA
canvas_palette_get_header_color (const CanvasPalette *self, const InlayNodeType *type)
{
  if (!type)
    return choose (self, 0xc01c28, 0xa82630);

  switch (type->family) {
  case INLAY_FAMILY_TREE:
    return choose (self, 0x7b4bc4, 0x6a45a8);
  case INLAY_FAMILY_REFLECTANCE:
    return choose (self, 0x1f8553, 0x26734d);
  case INLAY_FAMILY_SURFACE:
    return choose (self, 0x12808f, 0x1c6f7b);
  case INLAY_FAMILY_SPACE:
    return choose (self, 0x2b6fcb, 0x2f62a8);
  case INLAY_FAMILY_PATTERN:
    return choose (self, 0xbb5d16, 0xa05a22);
  case INLAY_FAMILY_SHAPE:
    return choose (self, 0xb83f7a, 0x9c3d6b);
  case INLAY_FAMILY_COLOR:
    return choose (self, 0x8a7410, 0x7a691c);
  case INLAY_FAMILY_GROUP:
    return choose (self, 0x865e3c, 0x78573a);
  case INLAY_FAMILY_STATE:
    return choose (self, 0x66751a, 0x5a6622);
  case INLAY_FAMILY_MATHS:
    break;
  }
  return choose (self, 0x626b7c, 0x525a69);
}

GdkRGBA
canvas_palette_get_branch_color (const CanvasPalette *self, CanvasBranch branch)
{
  if (branch == CANVAS_BRANCH_SELECTOR)
    return choose (self, 0x4a505c, 0x666d7a);
  return branch == CANVAS_BRANCH_DECAL ? choose (self, 0xc75300, 0xb8560f)
                                       : choose (self, 0x1c69c4, 0x2a69b8);
}

GdkRGBA
canvas_palette_get_paper_color (const CanvasPalette *self, gboolean is_frame)
{
  return is_frame ? canvas_color_fade (self->text, 0.055F) : choose (self, 0xfdf3bf, 0x4a4327);
}

GdkRGBA
canvas_palette_get_severity_color (InlaySeverity severity)
{
  switch (severity) {
  case INLAY_SEVERITY_ERROR:
    return from_hex (0xe62d38);
  case INLAY_SEVERITY_WARNING:
    return from_hex (0xf6c22d);
  case INLAY_SEVERITY_INFO:
    break;
  }
  return from_hex (0x3584e4);
}
