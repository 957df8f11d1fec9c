/* bench-editor FILE DECAL: works the real application on a document of graphs.py, which it changes.
 * DECAL is a document to apply as the library does. For each step it prints the time until the
 * window has settled, the longest time for which it took no input, and the processor's time in
 * that. It needs a display. */
#include "app/editor/application.h"
#include "core/graph/commands.h"
#include "tests/bench/timing.h"
#include "ui/canvas/canvas-private.h"
#include "ui/session/settings.h"
#include "ui/viewport/viewport-private.h"
#include "ui/window/window-private.h"
#include "ui/workspace/workspace-private.h"

/* The main thread's spells of work between two looks for input. */
static struct {
  double start;
  double work_at_start;
  double longest;
  double most_work;
} spell;

static void
start_spell (void)
{
  spell.start = timing_read (CLOCK_MONOTONIC);
  spell.work_at_start = timing_read (CLOCK_THREAD_CPUTIME_ID);
}

static void
end_spell (void)
{
  spell.longest = MAX (spell.longest, timing_read (CLOCK_MONOTONIC) - spell.start);
  spell.most_work =
      MAX (spell.most_work, timing_read (CLOCK_THREAD_CPUTIME_ID) - spell.work_at_start);
}

static gboolean admits_input;

/* GLib prepares a source only while nothing of a higher priority is ready. */
static gboolean
prepare_for_input (GSource *source, int *timeout)
{
  admits_input = TRUE;
  return FALSE;
}

static int
poll_between_spells (GPollFD *descriptors, guint count, int timeout)
{
  if (!admits_input)
    return g_poll (descriptors, count, timeout);

  admits_input = FALSE;
  end_spell ();

  const int result = g_poll (descriptors, count, timeout);

  start_spell ();
  return result;
}

/* A turn of the main loop that runs something more urgent than input is no look for it. */
static void
watch_spells (void)
{
  static GSourceFuncs functions = { .prepare = prepare_for_input };
  g_autoptr (GSource) source = g_source_new (&functions, sizeof (GSource));

  g_source_set_priority (source, GDK_PRIORITY_EVENTS);
  g_source_attach (source, NULL);
  g_main_context_set_poll_func (NULL, poll_between_spells);
}

static double
start_step (void)
{
  spell.longest = spell.most_work = 0;
  start_spell ();
  return spell.start;
}

static void
painted_cb (gboolean *painted)
{
  *painted = TRUE;
}

static void
await_frame (InlayWindow *window)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (window));
  gboolean painted = FALSE;
  const gulong handler =
      g_signal_connect_swapped (clock, "after-paint", G_CALLBACK (painted_cb), &painted);

  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
  while (!painted)
    g_main_context_iteration (NULL, TRUE);
  g_signal_handler_disconnect (clock, handler);
}

/* The preview's later samples are not waited for: their time is the picture's, not the graph's. */
static gboolean
is_settled (InlayWindow *window)
{
  InlayWorkspace *workspace = inlay_window_get_workspace (window);

  if (workspace == NULL || !g_queue_is_empty (&window->openings) || workspace->file->is_saving ||
      !inlay_evaluator_is_settled (workspace->evaluator))
    return FALSE;

  const gboolean has_picture = inlay_viewport_get_picture (workspace->viewport) != NULL;

  if (!has_picture &&
      (workspace->viewport->scene == NULL || inlay_viewport_is_settled (workspace->viewport)))
    g_error ("The document has no picture");
  return has_picture && inlay_canvas_is_settled (workspace->canvas);
}

static void
end_step (InlayWindow *window, const char *name, double start)
{
  do
    await_frame (window);
  while (!is_settled (window));
  await_frame (window);
  end_spell ();
  g_print ("%s %g %g %g\n", name, spell.start - start, spell.longest, spell.most_work);
}

#define STEP(name, statement)                                                                      \
  G_STMT_START                                                                                     \
  {                                                                                                \
    const double start = start_step ();                                                            \
    statement;                                                                                     \
    end_step (window, name, start);                                                                \
  }                                                                                                \
  G_STMT_END

static void
select_all (InlayCanvas *canvas)
{
  canvas_diagram_select_all (canvas_get_diagram (canvas), TRUE);
  canvas_announce_selection (canvas);
}

static void
show_panels (InlayWindow *window, InlayWorkspace *workspace)
{
  STEP ("layers", inlay_workspace_show_panel (workspace, "layers"));
  STEP ("outline", inlay_workspace_show_panel (workspace, "outline"));
  STEP ("shader", inlay_workspace_show_panel (workspace, "shader"));
  inlay_workspace_show_panel (workspace, "layers");
}

static void
paste (InlayCanvas *canvas)
{
  const guint64 version = inlay_document_get_version (canvas->document);

  canvas_paste (canvas);
  while (inlay_document_get_version (canvas->document) == version)
    g_main_context_iteration (NULL, TRUE);
}

/* Each edit is undone, so that the next starts from the same nodes. */
static void
work_on_all (InlayWindow *window, InlayWorkspace *workspace)
{
  static const struct {
    const char *name;
    const char *undoing;
    void (*run) (InlayCanvas *canvas);
  } edits[] = {
    { "bypass", "undo-bypass", canvas_toggle_bypass },
    { "duplicate", "undo-duplicate", canvas_duplicate },
    { "paste", "undo-paste", paste },
    { "delete", "undo-delete", canvas_delete },
    { "dissolve", "undo-dissolve", canvas_dissolve },
  };
  InlayCanvas *canvas = workspace->canvas;

  STEP ("find", canvas_find (canvas));
  STEP ("type", gtk_editable_set_text (GTK_EDITABLE (gtk_root_get_focus (GTK_ROOT (window))), "a"));
  canvas_popovers_close (canvas);
  STEP ("select-all", select_all (canvas));
  STEP ("arrange", canvas_arrange (canvas));
  STEP ("copy", canvas_copy (canvas));
  for (guint i = 0; i < G_N_ELEMENTS (edits); i++) {
    STEP ("select-all", select_all (canvas));
    STEP (edits[i].name, edits[i].run (canvas));
    STEP (edits[i].undoing, inlay_workspace_undo (workspace));
  }
}

static void
work (InlayWindow *window, const char *path, const char *decal)
{
  STEP ("new", gtk_widget_activate_action (GTK_WIDGET (window), "win.new", NULL));
  STEP ("open", inlay_window_open (window, path));

  InlayWorkspace *workspace = inlay_window_get_workspace (window);
  InlayDocument *document = inlay_window_get_document (window);

  g_assert_nonnull (inlay_document_find_node (document, "decal1"));
  STEP ("select", inlay_workspace_select_node (workspace, "decal1"));
  STEP ("value",
        inlay_document_set_input (document, "paint", "roughness", inlay_value_number (0.5)));
  STEP ("link", inlay_document_link (document, "wear1", NULL, "decal1", "decal_color", NULL));
  STEP ("undo", inlay_workspace_undo (workspace));
  STEP ("apply", inlay_workspace_apply_decal (workspace, decal));
  STEP ("save", inlay_workspace_save (workspace));
  g_assert_false (inlay_document_is_modified (document));
  show_panels (window, workspace);
  work_on_all (window, workspace);
}

int
main (int argc, char **argv)
{
  g_assert_cmpint (argc, ==, 3);
  gtk_init ();

  g_autoptr (InlayApplication) application = inlay_application_new (EXAMPLES_FOLDER);

  g_assert_true (inlay_settings_open (SCHEMA_FOLDER, NULL));
  g_assert_true (g_application_register (G_APPLICATION (application), NULL, NULL));
  g_application_activate (G_APPLICATION (application));
  watch_spells ();

  GtkWindow *window = gtk_application_get_windows (GTK_APPLICATION (application))->data;

  work (INLAY_WINDOW (window), argv[1], argv[2]);
  gtk_window_destroy (window);
  inlay_background_wait ();
  return 0;
}
