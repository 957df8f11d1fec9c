/* The real application, hosted in the test's process so that the test can see where widgets are and
 * what the preview shows. Input still comes through the X server. */
#pragma once

#include "tests/ui/support/desktop.h"
#include "ui/canvas/canvas.h"
#include "ui/viewport/viewport.h"
#include "ui/window/window.h"

/* A plane of 2 × 2 metres that glows red, seen head on. It is half as high as the picture. */
#define GLOWING_PLANE                                                                              \
  "{\"inlay\": 1,\n"                                                                               \
  " \"nodes\": {\n"                                                                                \
  "  \"glow\": {\"type\": \"constant\", \"inputs\": {\"color\": [1, 0, 0]}},\n"                    \
  "  \"sign\": {\"type\": \"material\", \"inputs\": {\"reflectance\": {\"from\": \"glow\"}}}},\n"  \
  " \"layout\": {\"glow\": [0, 0], \"sign\": [260, 0]},\n" PLANE_SCENE "}\n"
#define PLANE_SCENE                                                                                \
  " \"scene\": {\"objects\": [{\"mesh\": \"plane\"}], \"background\": [0, 0, 1, 1],\n"             \
  "  \"camera\": {\"position\": [0, 0, 4], \"target\": [0, 0, 0], \"height\": 4}}"

typedef struct {
  /* NULL once it has closed. */
  InlayWindow *window;
  InlayCanvas *canvas;
  InlayViewport *viewport;
  /* NULL for the example. */
  char *path;
} Editor;

/* Takes the place of g_test_run(). */
int editor_run_tests (void);

/* Opens a file that holds @text, or the example if that is NULL, and waits for the preview. */
Editor *editor_open (const char *text);
/* Finds the panels of the tab that is now in front, and waits for its preview. */
void editor_follow_tab (Editor *self);
void editor_close (Editor *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Editor, editor_close)

InlayDocument *editor_get_document (Editor *self);
const InlayValue *editor_get_input (Editor *self, const char *node, const char *input);
/* These two wait for a save that is under way. */
const char *editor_get_title (Editor *self);
char *editor_read_file (Editor *self);

/* The colour, as 0xRRGGBB, that the settled preview has at this many picture heights to the right
 * of and below its middle. */
guint32 editor_get_pixel (Editor *self, double x, double y);
guint32 texture_get_pixel (GdkTexture *texture, double x, double y);

/* Clicks the node on the canvas, and waits for the inspector to show it. */
void editor_select (Editor *self, const char *node);
/* A widget of @type in the inspector's field for @input. */
GtkWidget *editor_find_in_field (Editor *self, const char *input, GType type);
/* Clicks the field's first entry and types over what it holds, without confirming. */
void editor_type_in_field (Editor *self, const char *input, const char *text);

/* Waits for a message that holds @text, and clicks its @button. */
void editor_answer (Editor *self, const char *text, const char *button);
/* GTK's file chooser leaks, and LeakSanitizer cannot tell that from a leak of ours. So cases that
 * open one, or take a drag from another program, come last and start with this, which makes the
 * process's one check for leaks early. */
void editor_check_leaks_early (void);
/* Waits for the chooser of a file to save, and gives it @path. */
void editor_choose_file (const char *path);
