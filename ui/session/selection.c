#include "ui/session/selection.h"

struct _InlaySelection {
  GObject parent_instance;

  InlayDocument *graph;
  const char *node;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (InlaySelection, inlay_selection, G_TYPE_OBJECT)

static void
inlay_selection_finalize (GObject *object)
{
  g_clear_object (&INLAY_SELECTION (object)->graph);

  G_OBJECT_CLASS (inlay_selection_parent_class)->finalize (object);
}

static void
inlay_selection_class_init (InlaySelectionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = inlay_selection_finalize;
  changed_signal = g_signal_new ("changed", INLAY_TYPE_SELECTION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
inlay_selection_init (InlaySelection *self)
{
}

InlaySelection *
inlay_selection_new (void)
{
  return g_object_new (INLAY_TYPE_SELECTION, NULL);
}

InlayDocument *
inlay_selection_get_graph (InlaySelection *self)
{
  return self->graph;
}

const char *
inlay_selection_get_node (InlaySelection *self)
{
  return self->node;
}

void
inlay_selection_set (InlaySelection *self, InlayDocument *graph, const char *node)
{
  node = g_intern_string (node);
  if (!g_set_object (&self->graph, graph) && node == self->node)
    return;
  self->node = node;
  g_signal_emit (self, changed_signal, 0);
}
