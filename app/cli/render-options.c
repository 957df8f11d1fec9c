#include "app/cli/render-options.h"

#include <glib/gi18n.h>

#include "app/cli/amounts.h"

#define DEFAULT_SIZE 512
/* Where a time or a level of noise is to end the work, and no count is given. */
#define OPEN_ENDED_SAMPLES INLAY_MAX_SAMPLES

static const char *const lightings[] = {
  [INLAY_LIGHTING_GLOBAL] = "global", [INLAY_LIGHTING_DIRECT] = "direct", NULL
};
static const char *const tones[] = {
  [INLAY_TONE_NONE] = "none", [INLAY_TONE_NEUTRAL] = "neutral", NULL
};
static const char *const depths[] = { "8", "16", NULL };

CliRenderWords cli_render_words;

#define WORD(name, help, argument)                                                                 \
  {                                                                                                \
#name, 0, 0, G_OPTION_ARG_FILENAME, &cli_render_words.name, help, argument                     \
  }

const GOptionEntry cli_render_options[] = {
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &cli_render_words.output,
    N_ ("The picture to write: .png (sRGB) or .exr (linear)"), N_ ("OUT") },
  { "channel", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &cli_render_words.channels,
    N_ ("What to draw: beauty, albedo, normal, depth, opacity, selector[:DECAL], weight[:DECAL] "
        "and more; may be repeated, with {channel} in OUT"),
    N_ ("NAME") },
  { "transparent", 0, 0, G_OPTION_ARG_NONE, &cli_render_words.transparent,
    N_ ("Leave the background clear"), NULL },
  WORD (backend, N_ ("The path tracer, or the editor’s preview (cpu)"), "cpu|gl"),
  WORD (lighting, N_ ("Whether light bounces (global; gl has only direct)"), "global|direct"),
  WORD (size, N_ ("Width and height in pixels (512x512)"), "WxH"),
  WORD (region, N_ ("Render only this part of the frame, from its top left"), "WxH+X+Y"),
  WORD (samples, N_ ("Samples for each pixel"), "N"),
  WORD (time, N_ ("Stop after this long, such as 30, 90s, 5m or 2h"), N_ ("TIME")),
  WORD (noise, N_ ("Stop where the noise is this share of white, such as 0.005"), N_ ("LEVEL")),
  WORD (bounces, N_ ("How often light may bounce"), "N"),
  WORD (seed, N_ ("Chooses the noise pattern (0)"), "N"),
  WORD (threads, N_ ("How many cores to use (all of them)"), "N"),
  WORD (exposure, N_ ("Brighten by this many stops (0)"), N_ ("STOPS")),
  WORD (tone, N_ ("A PNG’s tone curve (none)"), "none|neutral"),
  WORD (bits, N_ ("A PNG’s bits for each channel (8)"), "8|16"),
  G_OPTION_ENTRY_NULL,
};

static gboolean
parse_amounts (CliRenderSettings *self)
{
  static const CliUnit times[] = {
    { "s", 1 }, { "m", 60 }, { "min", 60 }, { "h", 3600 }, { "", 1 }
  };
  static const CliUnit shares[] = { { "%", 0.01 }, { "", 1 } };
  const CliRenderWords *words = &cli_render_words;

  return cli_parse_amount ("--time", words->time, times, (InlayRange){ 0.001, 1e6 },
                           &self->work.max_seconds) &&
         cli_parse_amount ("--noise", words->noise, shares, (InlayRange){ 0.0001, 0.5 },
                           &self->work.noise) &&
         cli_parse_amount ("--exposure", words->exposure, NULL, (InlayRange){ -32, 32 },
                           &self->exposure);
}

static gboolean
parse_file (CliRenderSettings *self)
{
  const CliRenderWords *words = &cli_render_words;
  guint depth = 0;

  if (!cli_parse_choice ("--tone", words->tone, tones, &self->tone) ||
      !cli_parse_choice ("--bits", words->bits, depths, &depth))
    return FALSE;
  self->bits = 8 << depth;

  if (words->output == NULL) {
    cli_fail (CLI_MISUSE, "%s", _ ("Say where to write, with -o OUT.png or -o OUT.exr"));
    return FALSE;
  }
  if (!inlay_picture_can_save_as (words->output)) {
    cli_fail (CLI_MISUSE, _ ("Cannot write “%s”: the name must end in .png or .exr"),
              words->output);
    return FALSE;
  }
  self->is_png = inlay_picture_path_is_png (words->output);
  if (!self->is_png && (self->tone != INLAY_TONE_NONE || words->bits != NULL)) {
    cli_fail (CLI_MISUSE, "%s", _ ("An EXR holds linear floats: --tone and --bits are for a PNG"));
    return FALSE;
  }
  return TRUE;
}

gboolean
cli_render_parse_shot (InlayShot *shot)
{
  const CliRenderWords *words = &cli_render_words;

  if (words->time != NULL || words->noise != NULL)
    shot->samples = OPEN_ENDED_SAMPLES;
  return cli_parse_choice ("--lighting", words->lighting, lightings, &shot->lighting) &&
         cli_parse_count ("--samples", words->samples, 1, INLAY_MAX_SAMPLES, &shot->samples) &&
         cli_parse_count ("--bounces", words->bounces, 0, INLAY_MAX_BOUNCES, &shot->bounces) &&
         cli_parse_count ("--seed", words->seed, 0, G_MAXUINT32, &shot->seed);
}

gboolean
cli_render_parse (CliRenderSettings *settings)
{
  const CliRenderWords *words = &cli_render_words;

  settings->width = settings->height = DEFAULT_SIZE;
  /* The real shot needs the scene. This one finds wrong usage before anything is read. */
  return cli_parse_backend (words->backend, &settings->work.backend) &&
         cli_parse_size (words->size, &settings->width, &settings->height) &&
         cli_parse_region (words->region, settings->width, settings->height,
                           &settings->work.region) &&
         cli_render_parse_shot (&(InlayShot){ 0 }) &&
         cli_parse_count ("--threads", words->threads, 0, CLI_MAX_THREADS,
                          &settings->work.threads) &&
         parse_amounts (settings) && parse_file (settings);
}
