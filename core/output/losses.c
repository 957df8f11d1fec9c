#include "core/output/losses.h"

#include <glib/gi18n-lib.h>

#define MAX_NODES_NAMED 4

static void
loss_free (gpointer data)
{
  InlayLoss *self = data;

  g_free (self->message);
  g_ptr_array_unref (self->nodes);
  g_free (self);
}

GPtrArray *
inlay_losses_new (void)
{
  return g_ptr_array_new_with_free_func (loss_free);
}

static InlayLoss *
find_or_add (GPtrArray *losses, InlayLossKind kind, const char *message)
{
  InlayLoss *loss;

  for (guint i = 0; i < losses->len; i++) {
    loss = losses->pdata[i];
    if (loss->kind == kind && g_str_equal (loss->message, message))
      return loss;
  }
  loss = g_new (InlayLoss, 1);
  *loss = (InlayLoss){ kind, g_strdup (message), g_ptr_array_new () };
  g_ptr_array_add (losses, loss);
  return loss;
}

void
inlay_losses_add (GPtrArray *losses, InlayLossKind kind, const char *node, const char *format, ...)
{
  g_autofree char *message = NULL;
  InlayLoss *loss;
  va_list arguments;

  if (losses == NULL)
    return;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  loss = find_or_add (losses, kind, message);
  node = g_intern_string (node);
  if (node != NULL && !g_ptr_array_find (loss->nodes, node, NULL))
    g_ptr_array_add (loss->nodes, (gpointer) node);
}

const char *
inlay_loss_kind_get_label (InlayLossKind kind)
{
  static const char *const labels[] = {
    [INLAY_LOSS_BAKED] = N_ ("baked"),
    [INLAY_LOSS_APPROXIMATED] = N_ ("approximated"),
    [INLAY_LOSS_DROPPED] = N_ ("left out"),
  };

  return _ (labels[kind]);
}

char *
inlay_loss_describe (const InlayLoss *self)
{
  const guint n_named = MIN (self->nodes->len, MAX_NODES_NAMED);
  const guint n_more = self->nodes->len - n_named;
  GString *text = g_string_new (self->message);

  for (guint i = 0; i < n_named; i++)
    g_string_append_printf (text, "%s%s", i == 0 ? " (" : ", ", (char *) self->nodes->pdata[i]);
  if (n_more > 0)
    g_string_append_printf (
        text, g_dngettext (GETTEXT_PACKAGE, " and %u more node", " and %u more nodes", n_more),
        n_more);
  if (n_named > 0)
    g_string_append_c (text, ')');
  return g_string_free (text, FALSE);
}
