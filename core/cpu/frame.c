#include "core/cpu/frame.h"

#include "core/kernels/fragment.h"

#define NONE G_MAXUINT

typedef struct {
  float color[4];
  float depth;
  guint stencil;
  /* The product of `through` over the sorted fragments that write alpha. */
  float open[3];
  /* What sorted mattes leave uncovered. */
  float uncovered;
  /* The sample's fragments; and the one to look at next. */
  guint first;
  guint end;
  guint cursor;
  /* One that has passed its tests but is not shaded yet, since a later one may hide it; or NONE. */
  guint waiting;
  /* The one that is being shaded. */
  guint shading;
  gboolean sorting;
} Sample;

struct InlayFrame {
  const InlayWorld *world;
  Sample *samples;
  GArray *fragments;
};

typedef enum {
  FAILS_STENCIL,
  FAILS_DEPTH,
  PASSES,
} Outcome;

InlayFrame *
inlay_frame_new (const InlayWorld *world, guint n_slots)
{
  InlayFrame *self = g_new (InlayFrame, 1);

  self->world = world;
  self->samples = g_new (Sample, n_slots);
  self->fragments = g_array_new (FALSE, FALSE, sizeof (InlayFragment));
  return self;
}

void
inlay_frame_free (InlayFrame *self)
{
  g_array_unref (self->fragments);
  g_free (self->samples);
  g_free (self);
}

void
inlay_frame_clear (InlayFrame *self)
{
  g_array_set_size (self->fragments, 0);
}

void
inlay_frame_start (InlayFrame *self, guint slot, const float origin[3], const float direction[3],
                   const float background[4])
{
  const guint first = self->fragments->len;

  inlay_plan_find_fragments (self->world->plan, origin, direction, self->fragments);
  self->samples[slot] = (Sample){
    .color = { background[0], background[1], background[2], 1 - background[3] },
    .depth = G_MAXFLOAT,
    .open = { 1, 1, 1 },
    .first = first,
    .end = self->fragments->len,
    .cursor = first,
    .waiting = NONE,
  };
}

static InlayFragment *
get_fragment (const InlayFrame *self, guint index)
{
  return &g_array_index (self->fragments, InlayFragment, index);
}

static const InlayDraw *
get_draw (const InlayFrame *self, const InlayFragment *fragment)
{
  return &g_array_index (self->world->draws, InlayDraw, fragment->draw);
}

static gboolean
passes_depth (const Sample *sample, const InlayState *state, const InlayFragment *fragment)
{
  return !state->depth.test ||
         comparison_holds ((int) state->depth.function,
                           settle_depth (fragment->depth, fragment->slack, sample->depth),
                           sample->depth);
}

static Outcome
test (const Sample *sample, const InlayState *state, const InlayFragment *fragment)
{
  const InlayStencilState *stencil = &state->stencil;

  if (stencil->test &&
      !comparison_holds ((int) stencil->function, (float) (stencil->reference & stencil->mask),
                         (float) (sample->stencil & stencil->mask)))
    return FAILS_STENCIL;
  return passes_depth (sample, state, fragment) ? PASSES : FAILS_DEPTH;
}

/* Changes the stencil and the depth as @outcome calls for. */
static void
record (Sample *sample, const InlayState *state, const InlayFragment *fragment, Outcome outcome)
{
  const InlayStencilState *stencil = &state->stencil;
  const InlayStencilOperation operations[] = { [FAILS_STENCIL] = stencil->on_fail,
                                               [FAILS_DEPTH] = stencil->on_depth_fail,
                                               [PASSES] = stencil->on_pass };

  if (stencil->test)
    sample->stencil = inlay_stencil_write (stencil, operations[outcome], sample->stencil);
  if (outcome == PASSES && state->depth.test && state->depth.write)
    sample->depth = settle_depth (fragment->depth, fragment->slack, sample->depth);
}

/* Moves the cursor to the last of its draw's fragments, and puts the strongest there. */
static void
choose_strongest (InlayFrame *self, Sample *sample)
{
  InlayFragment best = *get_fragment (self, sample->cursor);
  const InlayState *state = get_draw (self, &best)->state;
  float best_rank = stroke_rank (best.coverage, passes_depth (sample, state, &best));

  while (sample->cursor + 1 < sample->end &&
         get_fragment (self, sample->cursor + 1)->draw == best.draw) {
    const InlayFragment *other = get_fragment (self, ++sample->cursor);
    const float rank = stroke_rank (other->coverage, passes_depth (sample, state, other));

    if (rank < best_rank || (rank == best_rank && other->depth <= best.depth)) {
      best = *other;
      best_rank = rank;
    }
  }
  *get_fragment (self, sample->cursor) = best;
}

static gboolean
hides_all (const InlayDraw *draw)
{
  return draw->method == INLAY_DRAW_REPLACES && draw->writes[0] && draw->writes[1] &&
         draw->writes[2] && draw->writes[3];
}

/* Returns the next of the unsorted fragments that must be shaded, or NONE. */
static guint
advance_in_order (InlayFrame *self, Sample *sample)
{
  for (; sample->cursor < sample->end; sample->cursor++) {
    const InlayDraw *draw = get_draw (self, get_fragment (self, sample->cursor));

    if (draw->method == INLAY_DRAW_SORTED)
      continue;
    if (draw->method == INLAY_DRAW_STRONGEST)
      choose_strongest (self, sample);

    const InlayFragment *fragment = get_fragment (self, sample->cursor);
    const Outcome outcome = test (sample, draw->state, fragment);
    const gboolean shows = outcome == PASSES && inlay_draw_writes_color (draw);
    const gboolean may_be_masked = inlay_state_is_masked (draw->state) &&
                                   (outcome == PASSES || inlay_draw_marks_failures (draw));

    if (may_be_masked || (shows && !hides_all (draw)))
      return sample->waiting != NONE ? sample->waiting : sample->cursor;
    record (sample, draw->state, fragment, outcome);
    if (shows)
      sample->waiting = sample->cursor;
  }
  return sample->waiting;
}

static int
compare_far_first (gconstpointer first, gconstpointer second)
{
  const InlayFragment *a = first;
  const InlayFragment *b = second;

  if (a->depth != b->depth)
    return a->depth > b->depth ? -1 : 1;
  if (a->draw != b->draw)
    return a->draw < b->draw ? -1 : 1;
  return (a->order > b->order) - (a->order < b->order);
}

/* Leaves the sample just its sorted fragments that pass, in the order of compositing. */
static void
start_sorting (InlayFrame *self, Sample *sample)
{
  guint end = sample->first;

  for (guint i = sample->first; i < sample->end; i++) {
    const InlayFragment *fragment = get_fragment (self, i);
    const InlayDraw *draw = get_draw (self, fragment);

    if (draw->method == INLAY_DRAW_SORTED && test (sample, draw->state, fragment) == PASSES)
      *get_fragment (self, end++) = *fragment;
  }
  sample->sorting = TRUE;
  sample->cursor = sample->first;
  sample->end = end;
  if (end < sample->first + 2)
    return;

  InlayFragment *kept = get_fragment (self, sample->first);
  const guint count = end - sample->first;

  qsort (kept, count, sizeof *kept, compare_far_first);
  for (guint i = count - 1; i > 0; i--)
    kept[i - 1].depth = settle_depth (kept[i - 1].depth, kept[i - 1].slack, kept[i].depth);
  qsort (kept, count, sizeof *kept, compare_far_first);
}

/* Meshes often have each face twice, once for each side. Those are one surface. */
static gboolean
is_doubled (const InlayFrame *self, const Sample *sample)
{
  const InlayFragment *fragment = get_fragment (self, sample->cursor);

  return sample->cursor + 1 < sample->end && fragment[1].draw == fragment->draw &&
         fragment[1].depth == fragment->depth &&
         get_draw (self, fragment)->primitive == INLAY_PRIMITIVE_TRIANGLES;
}

const InlayFragment *
inlay_frame_advance (InlayFrame *self, guint slot)
{
  Sample *sample = &self->samples[slot];

  if (!sample->sorting) {
    sample->shading = advance_in_order (self, sample);
    if (sample->shading != NONE)
      return get_fragment (self, sample->shading);
    start_sorting (self, sample);
  }
  while (sample->cursor < sample->end && is_doubled (self, sample))
    sample->cursor++;
  sample->shading = sample->cursor;
  return sample->cursor < sample->end ? get_fragment (self, sample->cursor) : NULL;
}

/* Exact for a grey. */
static float
lightness (const float color[3])
{
  return color[1] + 0.212671f * (color[0] - color[1]) + 0.072169f * (color[2] - color[1]);
}

static float
get_factor (InlayBlendFactor factor, guint channel, const float source[4],
            const float destination[4], const float constant[4])
{
  /* These come in pairs, of which the second is one minus the first. */
  const float firsts[] = { 0,          source[channel], destination[channel],
                           source[3],  destination[3],  constant[channel],
                           constant[3] };

  if (factor == INLAY_FACTOR_SRC_ALPHA_SATURATE)
    return channel == 3 ? 1 : MIN (source[3], 1 - destination[3]);
  return factor % 2 == 0 ? firsts[factor / 2] : 1 - firsts[factor / 2];
}

static float
blend (const InlayBlendState *state, guint channel, const float source[4], const float held[4])
{
  const float drawn =
      source[channel] * get_factor (state->source, channel, source, held, state->constant);
  const float kept =
      held[channel] * get_factor (state->destination, channel, source, held, state->constant);

  switch (state->equation) {
  case INLAY_EQUATION_SUBTRACT:
    return drawn - kept;
  case INLAY_EQUATION_REVERSE_SUBTRACT:
    return kept - drawn;
  case INLAY_EQUATION_MIN:
    return MIN (source[channel], held[channel]);
  case INLAY_EQUATION_MAX:
    return MAX (source[channel], held[channel]);
  case INLAY_EQUATION_ADD:
    break;
  }
  return drawn + kept;
}

static void
write_color (Sample *sample, const InlayDraw *draw, float coverage, const float light[4],
             const float through[3])
{
  const InlayBlendState *state = &draw->state->blend;
  const float alpha = (state->enabled ? lightness (through) : 1) - light[3];
  const float fade = fades_source ((int) state->source, state->enabled) ? coverage : 1;
  const float source[4] = { light[0] * fade, light[1] * fade, light[2] * fade, alpha * coverage };
  float held[4];

  memcpy (held, sample->color, sizeof held);
  for (guint i = 0; i < 4; i++)
    if (draw->writes[i])
      sample->color[i] =
          state->enabled ? blend (state, i, source, held) : source[i] + (1 - coverage) * held[i];
}

static void
composite (Sample *sample, const InlayDraw *draw, float coverage, const float light[4],
           const float through[3])
{
  float passing[3];

  for (guint i = 0; i < 3; i++) {
    passing[i] = 1 - coverage + coverage * through[i];
    if (draw->writes[i])
      sample->color[i] = coverage * light[i] + passing[i] * sample->color[i];
    if (draw->writes[3])
      sample->open[i] *= passing[i];
  }
  if (draw->writes[3])
    sample->uncovered = coverage * light[3] + lightness (passing) * sample->uncovered;
}

void
inlay_frame_draw (InlayFrame *self, guint slot, const float light[4], const float through[3])
{
  Sample *sample = &self->samples[slot];
  const InlayFragment *fragment = get_fragment (self, sample->shading);
  const InlayDraw *draw = get_draw (self, fragment);
  const InlayState *state = draw->state;

  if (sample->shading == sample->waiting) {
    write_color (sample, draw, 1, light, through);
    sample->waiting = NONE;
    return;
  }

  sample->cursor++;
  if (sample->sorting) {
    composite (sample, draw, fragment->coverage, light, through);
  } else if (!inlay_state_is_masked (state) ||
             !is_masked_out (through[0], through[1], through[2], state->blend.enabled)) {
    const Outcome outcome = test (sample, state, fragment);

    record (sample, state, fragment, outcome);
    if (outcome == PASSES)
      write_color (sample, draw, fragment->coverage, light, through);
  }
}

void
inlay_frame_read (const InlayFrame *self, guint slot, float light[4])
{
  const Sample *sample = &self->samples[slot];

  /* What is not finite counts as no light, so it cannot spoil a pixel. */
  for (guint i = 0; i < 3; i++)
    light[i] = isfinite (sample->color[i]) ? CLAMP (sample->color[i], -1e30f, 1e30f) : 0;
  light[3] =
      sample->uncovered + lightness (sample->open) * (1 - fminf (fmaxf (sample->color[3], 0), 1));
}
