#include "ui/shader/shader-panel.h"

#include <glib/gi18n-lib.h>

#include "core/gl/gl-renderer.h"
#include "ui/common/accessible.h"
#include "ui/placing/stack.h"

struct _InlayShaderPanel {
  GtkBox parent_instance;

  GtkLabel *title;
  GtkTextBuffer *buffer;
  InlaySelection *selection;
  InlayScene *scene;
  /* What the buffer holds. */
  char *code;
};

G_DEFINE_FINAL_TYPE (InlayShaderPanel, inlay_shader_panel, GTK_TYPE_BOX)

/* That of the selected layer or material, or else the scene's first. */
static const InlayMaterial *
choose_material (InlayShaderPanel *self)
{
  g_autoptr (GArray) rows = inlay_stack_list (inlay_selection_get_graph (self->selection));
  const InlayStackRow *row = inlay_stack_find (rows, inlay_selection_get_node (self->selection));

  for (guint i = 0; row != NULL && i < self->scene->n_materials; i++)
    if (self->scene->materials[i].name == row->material)
      return &self->scene->materials[i];
  return self->scene->n_materials > 0 ? self->scene->materials : NULL;
}

static char *
describe_passes (const InlayMaterial *material)
{
  GString *code = g_string_new (NULL);

  for (guint i = 0; material != NULL && i < material->n_passes; i++) {
    g_autofree char *function = inlay_gl_describe_program (material[i].program);

    if (material->n_passes > 1)
      g_string_append_printf (code, "// pass %u\n", i + 1);
    g_string_append (code, function);
  }
  return g_string_free (code, FALSE);
}

/* It costs nothing while it is hidden, and keeps its place while only values change. */
static void
refresh (InlayShaderPanel *self)
{
  if (self->scene == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  const InlayMaterial *material = choose_material (self);
  char *code = describe_passes (material);

  gtk_label_set_text (self->title, material == NULL         ? _ ("The scene has no objects")
                                   : material->name == NULL ? _ ("The mesh’s own look")
                                                            : material->name);
  if (g_strcmp0 (code, self->code) != 0)
    gtk_text_buffer_set_text (self->buffer, code, -1);
  g_free (self->code);
  self->code = code;
}

static void
copy_cb (InlayShaderPanel *self)
{
  if (self->code != NULL)
    gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), self->code);
}

static void
inlay_shader_panel_finalize (GObject *object)
{
  InlayShaderPanel *self = INLAY_SHADER_PANEL (object);

  g_object_unref (self->selection);
  g_clear_pointer (&self->scene, inlay_scene_unref);
  g_free (self->code);

  G_OBJECT_CLASS (inlay_shader_panel_parent_class)->finalize (object);
}

static void
inlay_shader_panel_class_init (InlayShaderPanelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = inlay_shader_panel_finalize;
}

static void
inlay_shader_panel_init (InlayShaderPanel *self)
{
  GtkBox *heading = g_object_new (GTK_TYPE_BOX, NULL);
  GtkWidget *copy = g_object_new (GTK_TYPE_BUTTON, "icon-name", "edit-copy-symbolic", "has-frame",
                                  FALSE, "tooltip-text", _ ("Copy All"), NULL);
  GtkTextView *text = g_object_new (GTK_TYPE_TEXT_VIEW, "editable", FALSE, "monospace", TRUE,
                                    "accepts-tab", FALSE, "left-margin", 8, "top-margin", 6, NULL);

  self->title = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                              PANGO_ELLIPSIZE_END, NULL);
  self->buffer = gtk_text_view_get_buffer (text);
  inlay_set_accessible_name (text, _ ("Generated GLSL"));
  gtk_widget_add_css_class (GTK_WIDGET (heading), "inspector-heading");
  gtk_widget_add_css_class (GTK_WIDGET (text), "caption");
  gtk_box_append (heading, GTK_WIDGET (self->title));
  gtk_box_append (heading, copy);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (heading));
  gtk_box_append (GTK_BOX (self),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", text, "vexpand", TRUE, NULL));
  g_signal_connect_swapped (copy, "clicked", G_CALLBACK (copy_cb), self);
  g_signal_connect_after (self, "map", G_CALLBACK (refresh), NULL);
}

InlayShaderPanel *
inlay_shader_panel_new (InlaySelection *selection)
{
  InlayShaderPanel *self = g_object_new (INLAY_TYPE_SHADER_PANEL, "orientation",
                                         GTK_ORIENTATION_VERTICAL, "hexpand", FALSE, NULL);

  self->selection = g_object_ref (selection);
  g_signal_connect_object (selection, "changed", G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
  return self;
}

void
inlay_shader_panel_set_scene (InlayShaderPanel *self, InlayScene *scene)
{
  g_clear_pointer (&self->scene, inlay_scene_unref);
  self->scene = inlay_scene_ref (scene);
  refresh (self);
}
