/* core/assets/text sets the text; this places it and reads its distance field. */
#include "core/assets/text/packed-fonts.h"
#include "core/compile/input-check.h"
#include "nodes/pattern/filter.h"
#include "nodes/shape/shape.h"

enum {
  TEXT,
  FONT,
  FONT_FILE,
  SIZE,
  FIT,
  ALIGN,
  VERTICAL_ALIGN,
  MARGIN,
  LETTER_SPACING,
  LINE_SPACING,
  ASPECT,
  UV
};
enum {
  SHRINK,
  FILL,
  NONE
};

static const char *const fits[] = { [SHRINK] = "shrink", [FILL] = "fill", [NONE] = "none", NULL };
static const char *const aligns[] = { "center", "left", "right", NULL };
static const char *const vertical_aligns[] = { "middle", "bottom", "top", NULL };
/* For either list: the share of the spare room that comes before the text. */
static const float shares[] = { 0.5f, 0, 1 };

#define LAYOUT N_ ("Layout")

static void check (const InlayInputCheck *self);

static const InlayInput inputs[] = {
  [TEXT] = { "text", N_ ("Text"),
             N_ ("Plain text in any script, of one line or several, up to 2000 characters."),
             .type = INLAY_DATA_TEXT, .check = check },
  [FONT] = { "font", N_ ("Font"),
             N_ ("An installed family, then any weight and style: “Cantarell Bold”, “Serif "
                 "Italic”. Empty: “Sans”."),
             .type = INLAY_DATA_TEXT, .check = check },
  [FONT_FILE] = { "font_file", N_ ("Font file"),
                  N_ ("A TrueType or OpenType file, which takes the place of the font’s family."),
                  .type = INLAY_DATA_FILE, .flags = INLAY_INPUT_FONT, .check = check },
  [SIZE] = { "size", N_ ("Size"), N_ ("The font’s em, as a share of the space’s shorter side."),
             LAYOUT, INLAY_DATA_FLOAT, .initial = { 0.5 }, .limits = { 0, G_MAXFLOAT },
             .usual = { 0, 1 } },
  [FIT] = { "fit", N_ ("Fit"),
            N_ ("“shrink” makes the text smaller if it would cross the margin, and “fill” makes it "
                "as large as fits."),
            LAYOUT, INLAY_DATA_CHOICE, .choices = fits },
  [ALIGN] = { "align", N_ ("Align"), N_ ("Where the lines stand across the space."), LAYOUT,
              INLAY_DATA_CHOICE, .choices = aligns },
  [VERTICAL_ALIGN] = { "vertical_align", N_ ("Vertical align"),
                       N_ ("Where the block of lines stands up the space."), LAYOUT,
                       INLAY_DATA_CHOICE, .choices = vertical_aligns },
  [MARGIN] = { "margin", N_ ("Margin"),
               N_ ("Room kept on every side, as a share of the space’s shorter side."), LAYOUT,
               INLAY_DATA_FLOAT, .usual = { 0, 0.4 } },
  [LETTER_SPACING] = { "letter_spacing", N_ ("Letter spacing"),
                       N_ ("Room added between letters, in ems."), LAYOUT, INLAY_DATA_FLOAT,
                       INLAY_INPUT_SETTING, .limits = { -0.25, 2 }, .usual = { -0.1, 0.5 } },
  [LINE_SPACING] = { "line_spacing", N_ ("Line spacing"),
                     N_ ("From one baseline to the next, in ems."), LAYOUT, INLAY_DATA_FLOAT,
                     INLAY_INPUT_SETTING, .initial = { 1.2 }, .limits = { 0.5, 10 },
                     .usual = { 0.8, 2 } },
  [ASPECT] = { "aspect", N_ ("Aspect"),
               N_ ("The space’s width over its height. Empty: the space’s own. Set it where a "
                   "mesh’s uv is stretched."),
               LAYOUT, INLAY_DATA_FLOAT, INLAY_INPUT_SLOT, .initial = { 1 },
               .limits = { 0.001, 1000 }, .usual = { 0.2, 8 } },
  [UV] = INLAY_SHAPE_UV,
};

/* Returns NULL for an installed font. */
static char *
find_font_file (const InlayDocument *document, const char *font, const char *file)
{
  g_autofree char *path =
      file != NULL && *file != '\0' ? inlay_document_resolve_path (document, file) : NULL;
  g_autofree char *home = inlay_document_resolve_path (document, INLAY_PACKED_FONTS);
  g_autofree char *packed = inlay_packed_fonts_get_folder (home, font, path);

  return g_file_test (packed, G_FILE_TEST_IS_DIR) ? g_steal_pointer (&packed)
                                                  : g_steal_pointer (&path);
}

/* Returns the font file's path, which @setting borrows. */
static char *
read_setting (const InlayDocument *document, const InlaySource sources[], InlayTypesetting *setting)
{
  const char *font = sources[FONT].text != NULL ? sources[FONT].text : "";
  char *path = find_font_file (document, font, sources[FONT_FILE].text);

  *setting = (InlayTypesetting){ .text = sources[TEXT].text != NULL ? sources[TEXT].text : "",
                                 .font = font,
                                 .font_file = path,
                                 .align = shares[(guint) sources[ALIGN].numbers[0]],
                                 .letter_spacing = sources[LETTER_SPACING].numbers[0],
                                 .line_spacing = sources[LINE_SPACING].numbers[0] };
  return path;
}

static void
report_error (const InlayInputCheck *self, const char *file, const GError *error)
{
  g_autofree char *cause = self->input == FONT_FILE ? inlay_check_explain_file (file, error) : NULL;

  if (cause != NULL)
    inlay_report (self->reporter, INLAY_FINDING_MISSING_FONT, self->entry,
                  _ ("Cannot read the font “%s”: %s"), file, cause);
  else
    inlay_report (self->reporter, INLAY_FINDING_UNUSABLE_TEXT, self->entry,
                  _ ("Cannot draw the text. %s."), error->message);
}

/* It runs for each of the three inputs, and reports what is wrong with that one. */
static void
check (const InlayInputCheck *self)
{
  InlaySource sources[G_N_ELEMENTS (inputs)];
  InlayTypesetting setting;
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (inputs); i++)
    inlay_document_resolve_input (self->document, self->node, i, &sources[i]);

  g_autofree char *path = read_setting (self->document, sources, &setting);
  g_autoptr (InlayLettering) lettering =
      inlay_assets_get_lettering (self->assets, &setting, &error);

  const guint at_fault =
      error == NULL || path == NULL || error->domain == INLAY_LETTERING_ERROR ? TEXT : FONT_FILE;

  if (lettering == NULL && self->input == at_fault)
    report_error (self, sources[FONT_FILE].text ?: path, error);
  else if (lettering != NULL && self->input == FONT && lettering->stand_in != NULL)
    inlay_report (
        self->reporter, INLAY_FINDING_SUBSTITUTED_FONT, self->entry,
        _ ("The font “%s” is not installed, so “%s” stands in. Install it, or set “font_file”."),
        setting.font, lettering->stand_in);
  else if (lettering != NULL && self->input == TEXT && lettering->n_missing > 0)
    inlay_report (self->reporter, INLAY_FINDING_MISSING_CHARACTERS, self->entry,
                  _ ("The text has characters that no installed font has, which are "
                     "drawn as boxes. Install a font for their script."));
}

/* Text that cannot be set is blank, and compiles to the same code as any other. */
static InlayLettering *
get_lettering (const InlayLowering *node)
{
  InlayAssets *assets = inlay_lowering_get_assets (node);
  InlaySource sources[G_N_ELEMENTS (inputs)];
  InlayTypesetting setting;

  for (guint i = 0; i < G_N_ELEMENTS (inputs); i++)
    sources[i] = inlay_input_source (node, i);

  g_autofree char *path = read_setting (inlay_lowering_get_document (node), sources, &setting);
  InlayLettering *lettering = assets ? inlay_assets_get_lettering (assets, &setting, NULL) : NULL;

  return lettering != NULL ? lettering : inlay_lettering_new_blank ();
}

typedef struct {
  /* The point, in texels from the middle of the field; and the field's size. */
  InlayIr at[2];
  InlayIr size[2];
  /* Lengths on the sheet. */
  InlayIr em;
  InlayIr texel;
  InlayPlanar sheet;
} Placement;

static InlayIr
choose_em (InlayLowering *node, const InlayIr room[2], const InlayIr block[2])
{
  InlayBuilder *b = node->builder;
  const guint fit = inlay_input_setting (node, FIT);
  const InlayIr size = inlay_input_float (node, SIZE);
  const InlayIr widest = inlay_ir_divide (b, room[0], block[0]);
  const InlayIr largest = inlay_ir_min (b, widest, inlay_ir_divide (b, room[1], block[1]));

  return inlay_ir_clamp (b,
                         fit == NONE   ? size
                         : fit == FILL ? largest
                                       : inlay_ir_min (b, size, largest),
                         1e-6f, 1e6f);
}

static Placement
place (InlayLowering *node, const InlayLettering *lettering)
{
  InlayBuilder *b = node->builder;
  const InlayTextureLevel *field = &lettering->field.edges->levels[0];
  const InlayIr margins = inlay_ir_times (b, inlay_input_float (node, MARGIN), 2);
  const InlayIr3 uv = inlay_input_numbers (node, UV);
  const InlayPlanar sheet = inlay_input_is_empty (node, ASPECT)
                                ? inlay_sheet_new (node, UV).size
                                : inlay_planar_from_aspect (b, inlay_input_float (node, ASPECT));
  const InlayIr space[] = { sheet.x, sheet.y };
  InlayIr block[2], room[2];
  Placement placed;

  for (guint i = 0; i < 2; i++) {
    block[i] = inlay_input_measure (node, TEXT, i + 1, i ? lettering->height : lettering->width);
    placed.size[i] = inlay_input_measure (node, FONT, i, i ? field->height : field->width);
    room[i] = inlay_ir_subtract (b, space[i], margins);
  }

  const InlayIr em = choose_em (node, room, block);

  placed.sheet = sheet;
  placed.em = em;
  placed.texel =
      inlay_ir_divide (b, em, inlay_input_measure (node, TEXT, 3, lettering->texels_per_em));
  for (guint i = 0; i < 2; i++) {
    const InlayIr spare = inlay_ir_subtract (b, room[i], inlay_ir_multiply (b, block[i], em));
    const InlayIr back =
        inlay_ir_times (b, spare, 0.5f - shares[inlay_input_setting (node, ALIGN + i)]);

    placed.at[i] = inlay_ir_divide (
        b, inlay_ir_mad (b, inlay_ir_plus (b, uv.at[i], -0.5f), space[i], back), placed.texel);
  }
  return placed;
}

static InlayIr
look_up (InlayBuilder *b, const Placement *placed, InlayIr image)
{
  InlayIr uv[2];

  for (guint i = 0; i < 2; i++)
    uv[i] = inlay_ir_plus (b, inlay_ir_divide (b, placed->at[i], placed->size[i]), 0.5f);
  return inlay_ir_sample_image (b, image, uv[0], uv[1], INLAY_WRAP_CLAMP);
}

static InlayIr
median (InlayBuilder *b, InlayIr quad)
{
  const InlayIr red = inlay_ir_extract (b, quad, 0);
  const InlayIr green = inlay_ir_extract (b, quad, 1);
  const InlayIr blue = inlay_ir_extract (b, quad, 2);
  const InlayIr lower = inlay_ir_min (b, red, green);

  return inlay_ir_max (b, lower, inlay_ir_min (b, inlay_ir_max (b, red, green), blue));
}

/* Beyond the field, the distance goes on from its nearest edge. */
static InlayIr
lower_distance (InlayBuilder *b, const Placement *placed, InlayIr texel)
{
  InlayIr beyond[2];

  for (guint i = 0; i < 2; i++) {
    const InlayIr reach = inlay_ir_plus (b, inlay_ir_times (b, placed->size[i], 0.5f), -0.5f);
    const InlayIr past = inlay_ir_subtract (b, inlay_ir_abs (b, placed->at[i]), reach);

    beyond[i] = inlay_ir_clamp (b, past, 0, 1e12f);
  }

  const InlayIr outside = inlay_ir_hypot (b, beyond[0], beyond[1]);

  return inlay_ir_multiply (b, inlay_ir_add (b, inlay_ir_extract (b, texel, 0), outside),
                            placed->texel);
}

/* The share of a filter of @width, centred @at, that lies on a field of @size. */
static InlayIr
overlap (InlayBuilder *b, InlayIr at, InlayIr size, InlayIr width)
{
  const InlayIr inside =
      inlay_ir_subtract (b, inlay_ir_times (b, size, 0.5f), inlay_ir_abs (b, at));
  const InlayIr share = inlay_ir_plus (b, inlay_ir_divide (b, inside, width), 0.5f);

  return inlay_ir_clamp (b, inlay_ir_min (b, share, inlay_ir_divide (b, size, width)), 0, 1);
}

/* In texels. */
static InlayIr
lower_sample_side (InlayBuilder *b, const Placement *placed, guint axis)
{
  return inlay_ir_clamp (b, inlay_ir_footprint (b, placed->at[axis]), 1e-3f, 1e12f);
}

static InlayIr
lower_sample_width (InlayBuilder *b, const Placement *placed)
{
  const InlayIr across = lower_sample_side (b, placed, 0);

  return inlay_ir_max (b, across, lower_sample_side (b, placed, 1));
}

/* A coarse mipmap would spread @value without end. */
static InlayIr
within_field (InlayBuilder *b, const Placement *placed, InlayIr value)
{
  for (guint i = 0; i < 2; i++)
    value = inlay_ir_multiply (
        b, value, overlap (b, placed->at[i], placed->size[i], lower_sample_side (b, placed, i)));
  return value;
}

/* The distance draws the edge while a sample is smaller than a texel, and the coverage after. */
static InlayIr
lower_mask (InlayBuilder *b, const Placement *placed, InlayIr texel)
{
  const InlayIr far = within_field (b, placed, inlay_ir_extract (b, texel, 3));
  const InlayIr width = lower_sample_width (b, placed);
  const InlayIr outside = inlay_ir_divide (b, median (b, texel), width);
  const InlayIr near =
      inlay_ir_clamp (b, inlay_ir_plus (b, inlay_ir_negate (b, outside), 0.5f), 0, 1);

  return inlay_ir_mix (
      b, near, far,
      inlay_ir_clamp (b, inlay_ir_plus (b, inlay_ir_times (b, width, 2), -1.5f), 0, 1));
}

/* The mean over all directions: the field's own slope fails along the middle of each stroke. */
static InlayIr
lower_metre (InlayBuilder *b, const Placement *placed)
{
  const InlayIr zero = inlay_ir_constant (b, 0);
  const InlayIr across = inlay_steepness (b, placed->at[0], zero);
  const InlayIr up = inlay_steepness (b, placed->at[1], zero);

  return inlay_ir_multiply (b, inlay_ir_sqrt (b, inlay_ir_multiply (b, across, up)), placed->texel);
}

/* The sum of one channel over the whole of @texture. */
static double
sum_channel (const InlayTexture *texture, guint channel)
{
  const InlayTextureLevel *finest = &texture->levels[0];
  const float (*mean)[4] = texture->levels[texture->n_levels - 1].texels;

  return (double) mean[0][channel] * finest->width * finest->height;
}

/* The field knows nothing of the next copy in a tile, so the copies fade to their mean. @area and
 * @perimeter are in texels. */
static void
fade_copies (InlayBuilder *b, const Placement *placed, InlayIr repeats, InlayIr area,
             InlayIr perimeter, InlayShape *shape)
{
  const InlayIr on_sheet =
      inlay_ir_divide (b, inlay_ir_multiply (b, placed->sheet.x, placed->sheet.y), repeats);
  const InlayIr room =
      inlay_ir_divide (b, on_sheet, inlay_ir_multiply (b, placed->texel, placed->texel));
  const InlayIr width =
      inlay_ir_divide (b, lower_sample_width (b, placed), inlay_ir_sqrt (b, room));

  shape->mask = inlay_filter_fade_periodic (
      b, shape->mask, inlay_ir_clamp (b, inlay_ir_divide (b, area, room), 0, 1), width);
  shape->perimeter = inlay_filter_fade_periodic (
      b, shape->perimeter,
      inlay_ir_divide (b, perimeter, inlay_ir_multiply (b, room, placed->texel)), width);
}

/* As for any shape, the distance that is given out is that of the sample's centre, so a threshold
 * on it keeps thin strokes. A bump stays filtered. */
static InlayIr
lower_sharp_distance (InlayBuilder *b, const Placement *placed, InlayIr measures, InlayIr filtered)
{
  const InlayIr texel =
      inlay_ir_scale_footprint (b, *inlay_builder_get (b, measures), INLAY_IR_ZERO);

  return inlay_ir_with_slopes_of (b, lower_distance (b, placed, texel), filtered);
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  g_autoptr (InlayLettering) lettering = get_lettering (node);
  const InlayDistanceField *field = &lettering->field;
  const Placement placed = place (node, lettering);
  const InlayIr edges = inlay_input_texture (node, TEXT, 0, field->edges);
  const InlayIr distances = inlay_input_texture (node, FONT, 2, field->distances);
  const InlayIr area = inlay_input_measure (node, FONT_FILE, 0, sum_channel (field->edges, 3));
  const InlayIr perimeter =
      inlay_input_measure (node, FONT_FILE, 1, sum_channel (field->distances, 1));
  const InlayIr stroke =
      inlay_ir_clamp (b, inlay_ir_divide (b, inlay_ir_times (b, area, 2), perimeter), 1, 1e6f);
  const InlayIr measures = look_up (b, &placed, distances);
  const InlayIr repeats = inlay_sheet_new (node, UV).repeats;
  InlayShape shape = {
    .distance = lower_distance (b, &placed, measures),
    .mask = lower_mask (b, &placed, look_up (b, &placed, edges)),
    .metre = lower_metre (b, &placed),
    .thickness = inlay_ir_multiply (b, stroke, placed.texel),
    .length = placed.em,
    .period = INLAY_IR_NONE,
    .perimeter = inlay_ir_divide (b, within_field (b, &placed, inlay_ir_extract (b, measures, 1)),
                                  placed.texel),
    /* Filtered, the distance is too large. Shapes made from this one turn to its mean instead. */
    .blur = inlay_ir_divide (b, lower_sample_width (b, &placed), stroke),
  };

  if (repeats != INLAY_IR_NONE)
    fade_copies (b, &placed, repeats, area, perimeter, &shape);
  shape.mean = shape.mask;
  *result = inlay_shape_get_output (shape, output);
  if (result->type == INLAY_DATA_FLOAT)
    *result = inlay_term_float (lower_sharp_distance (b, &placed, measures, shape.distance));
}

const InlayNodeType inlay_text_node = {
  .name = "text",
  .label = N_ ("Text"),
  .help = N_ ("Lettering that stays sharp at any size, set in the inherited texture space. It is "
              "a shape, so it can be outlined and bevelled."),
  .keywords = N_ ("font type label word letters caption number"),
  INLAY_SHAPE_NODE,
  INLAY_INPUTS (inputs),
  .lower = lower,
};
