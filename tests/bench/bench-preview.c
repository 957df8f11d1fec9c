/* bench-preview FILE SIZE TOP: from an edit to its first picture, through the editor's evaluator
 * and preview. The file is a ball of scenes.py, which starts as plain paint and is then linked to
 * the decal TOP. */
#include "core/graph/commands.h"
#include "tests/bench/timing.h"
#include "ui/common/background.h"
#include "ui/session/evaluator.h"
#include "ui/viewport/preview.h"

#define N_FRAMES 7

typedef struct {
  InlayEvaluator *evaluator;
  InlayPreview *preview;
  InlayScene *scene;
  guint size;
  guint n_pictures;
} Stage;

static void
request_picture (Stage *self)
{
  const InlayShot shot = { inlay_scene_get_camera (self->scene, 1), self->size, self->size,
                           .samples = 2, .lighting = INLAY_LIGHTING_DIRECT };

  inlay_preview_request (self->preview, self->scene, &shot, NULL);
}

static void
scene_built_cb (Stage *self, InlayScene *scene, const GError *error)
{
  g_assert_no_error (error);
  g_clear_pointer (&self->scene, inlay_scene_unref);
  self->scene = inlay_scene_ref (scene);
  request_picture (self);
}

static void
picture_cb (GdkTexture *picture, const GError *error, gpointer user_data)
{
  Stage *self = user_data;

  g_assert_no_error (error);
  self->n_pictures += (guint) gdk_texture_get_width (picture) == self->size;
}

/* Returns the time until the next picture of full size. It then rests, or the next edit would be
 * taken for part of a drag, and drawn smaller. */
static double
await_picture (Stage *self, double start)
{
  for (const guint before = self->n_pictures; self->n_pictures == before;)
    g_main_context_iteration (NULL, TRUE);

  const double seconds = timing_read (CLOCK_MONOTONIC) - start;

  while (!inlay_evaluator_is_settled (self->evaluator) || !inlay_preview_is_settled (self->preview))
    g_main_context_iteration (NULL, TRUE);
  g_usleep (20 * G_TIME_SPAN_MILLISECOND);
  return seconds;
}

static double
time_edit (Stage *self, InlayDocument *document, const char *node, const char *input,
           InlayValue value)
{
  const double start = timing_read (CLOCK_MONOTONIC);

  inlay_document_set_input (document, node, input, value);
  return await_picture (self, start);
}

static void
time_values (Stage *self, InlayDocument *document)
{
  double changed[N_FRAMES], unchanged[N_FRAMES];

  for (guint i = 0; i < N_FRAMES; i++) {
    changed[i] =
        time_edit (self, document, "paint", "roughness", inlay_value_number (0.31 + i / 100.0));

    const double start = timing_read (CLOCK_MONOTONIC);

    request_picture (self);
    unchanged[i] = await_picture (self, start);
  }
  g_print ("value %g %g\n", timing_median (changed, N_FRAMES), timing_median (unchanged, N_FRAMES));
}

int
main (int argc, char **argv)
{
  g_assert_cmpint (argc, ==, 4);

  g_autoptr (InlayDocument) document = timing_load (argv[1]);
  g_autoptr (InlayEvaluator) evaluator = inlay_evaluator_new ();
  Stage stage = { evaluator, .size = g_ascii_strtoull (argv[2], NULL, 10) };

  stage.preview = inlay_preview_new (picture_cb, &stage);
  g_signal_connect_swapped (evaluator, "scene-built", G_CALLBACK (scene_built_cb), &stage);
  inlay_document_set_input (document, "ball", "reflectance", inlay_value_link ("paint", NULL));
  inlay_evaluator_set_document (evaluator, document);
  await_picture (&stage, 0);

  g_print ("link %g\n",
           time_edit (&stage, document, "ball", "reflectance", inlay_value_link (argv[3], NULL)));
  time_values (&stage, document);

  inlay_background_wait ();
  inlay_preview_free (stage.preview);
  inlay_background_wait ();
  inlay_scene_unref (stage.scene);
  return 0;
}
