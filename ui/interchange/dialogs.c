#include "ui/interchange/dialogs.h"

#include <glib/gi18n-lib.h>

#include "core/bake/bake.h"
#include "core/format/inlay-file.h"
#include "core/format/pack.h"
#include "ui/interchange/transfer-dialog.h"

/* The sizes on offer double from this one. */
#define SMALLEST_TEXTURE 128u

#define LABELS(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* @name with @suffix in place of its extension. */
static char *
make_name (const char *name, const char *suffix)
{
  const char *dot = strrchr (name, '.');

  return g_strdup_printf ("%.*s%s", (int) (dot != NULL ? (gsize) (dot - name) : strlen (name)),
                          name, suffix);
}

static gboolean
run_import (InlayTransfer *self, GError **error)
{
  g_autofree char *image_folder = inlay_import_get_image_folder (self->target);
  const InlayImportJob job = { .registry = self->registry,
                               .path = self->source,
                               .findings = self->findings,
                               .outputs = self->outputs,
                               .image_folder = image_folder,
                               .inversion = inlay_transfer_get_option (self, "inversion") };
  g_autoptr (InlayDocument) document = inlay_import (&job, error);

  if (document == NULL)
    return FALSE;
  inlay_outputs_protect_document (self->outputs, document);

  const char *staged = inlay_outputs_stage (self->outputs, self->target, error);

  return staged != NULL && inlay_file_save (document, staged, error);
}

gboolean
inlay_can_import (const char *path)
{
  const InlayFormat *format = inlay_formats_find (path);

  return format != NULL && format->import != NULL;
}

void
inlay_show_import_dialog (GtkWidget *asker, const InlayRegistry *registry, const char *path)
{
  static const InlayTransferKind kind = {
    N_ ("Import"),
    N_ ("The file’s materials become a new document. Images that it holds are saved beside that."),
    N_ ("_Import"),
    N_ ("Importing…"),
    N_ ("Could Not Import"),
    .run = run_import,
  };
  g_autofree char *source = g_canonicalize_filename (path, NULL);
  g_autofree char *folder = g_path_get_dirname (source);
  g_autofree char *shown = g_filename_display_basename (source);
  g_autofree char *same = make_name (source, ".inlay");
  /* The file may well have been exported from a document of its name. */
  g_autofree char *name =
      make_name (shown, g_file_test (same, G_FILE_TEST_EXISTS) ? "-imported" : "");
  InlayTransferDialog *dialog =
      inlay_transfer_dialog_new_in (asker, &kind, registry, source, folder, name);

  if (inlay_formats_find (source) == inlay_formats_find (".dae"))
    inlay_transfer_dialog_add_choice (dialog, "inversion", _ ("Invert Transparency"),
                                      LABELS (_ ("As Needed"), _ ("Never"), _ ("Always")),
                                      INLAY_INVERT_AUTO);
  inlay_transfer_dialog_set_ending (dialog, ".inlay");
  inlay_transfer_dialog_present (dialog);
}

static InlayTransferDialog *
dialog_new (GtkWidget *asker, const InlayTransferKind *kind, const InlayDocumentFile *file,
            const char *suffix)
{
  g_autofree char *folder = inlay_document_file_get_folder (file);
  g_autofree char *shown = inlay_document_file_get_display_name (file);
  g_autofree char *name = make_name (shown, suffix);

  return inlay_transfer_dialog_new_out (asker, kind, file->document,
                                        folder != NULL ? folder : g_get_home_dir (), name);
}

static void
add_listed_choice (InlayTransferDialog *dialog, const char *name, const char *title,
                   GStrvBuilder *builder, guint chosen)
{
  g_auto (GStrv) labels = g_strv_builder_end (builder);

  inlay_transfer_dialog_add_choice (dialog, name, title, (const char *const *) labels, chosen);
}

static void
add_materials (InlayTransferDialog *dialog, const InlayDocument *document)
{
  g_autoptr (GStrvBuilder) labels = g_strv_builder_new ();

  g_strv_builder_add (labels, _ ("As in the Scene"));
  for (guint i = 0; i < inlay_document_get_n_nodes (document); i++)
    if (inlay_node_is_material (inlay_document_get_node (document, i)))
      g_strv_builder_add (labels, inlay_node_get_name (inlay_document_get_node (document, i)));
  add_listed_choice (dialog, "material", _ ("Material"), labels, 0);
}

static const InlayNode *
get_material (const InlayTransfer *self)
{
  guint left = inlay_transfer_get_option (self, "material");

  for (guint i = 0; left > 0; i++) {
    const InlayNode *node = inlay_document_get_node (self->document, i);

    if (inlay_node_is_material (node) && --left == 0)
      return node;
  }
  return NULL;
}

static void
add_baking (InlayTransferDialog *dialog)
{
  g_autoptr (GStrvBuilder) labels = g_strv_builder_new ();

  for (guint size = SMALLEST_TEXTURE; size <= INLAY_MAX_BAKE_SIZE; size *= 2) {
    g_autofree char *label = g_strdup_printf ("%u × %u", size, size);

    g_strv_builder_add (labels, label);
  }
  add_listed_choice (dialog, "size", _ ("Texture Size"), labels,
                     g_bit_storage (INLAY_DEFAULT_BAKE_SIZE / SMALLEST_TEXTURE) - 1);
  inlay_transfer_dialog_add_choice (dialog, "backend", _ ("Bake With"),
                                    LABELS (_ ("The CPU"), _ ("OpenGL")), INLAY_BACKEND_CPU);
  inlay_transfer_dialog_add_switch (dialog, NULL, "new-layout", _ ("New UV Layout"), FALSE);
}

static guint
get_size (const InlayTransfer *self)
{
  return SMALLEST_TEXTURE << inlay_transfer_get_option (self, "size");
}

/* Among those that can be exported; NULL past the last. */
static const InlayFormat *
get_format (guint index)
{
  for (const InlayFormat *format = inlay_formats_get (); format->extension != NULL; format++)
    if (format->export != NULL && index-- == 0)
      return format;
  return NULL;
}

static gboolean
run_export (InlayTransfer *self, GError **error)
{
  const InlayExportJob job = { .document = self->document,
                               .assets = self->assets,
                               .path = self->target,
                               .outputs = self->outputs,
                               .losses = self->losses,
                               .material = get_material (self),
                               .texture_size = get_size (self),
                               .backend = inlay_transfer_get_option (self, "backend"),
                               .new_layout = inlay_transfer_get_option (self, "new-layout") != 0,
                               .embedded = inlay_transfer_get_option (self, "version") != 0,
                               .progress = inlay_transfer_note_progress,
                               .user_data = self,
                               .cancellable = self->cancellable };

  return inlay_export (&job, error);
}

static void
update_export (InlayTransferDialog *dialog)
{
  const char *extension =
      get_format (inlay_transfer_dialog_get_option (dialog, "format"))->extension;
  const gboolean shaders = g_str_equal (extension, ".glsl");

  inlay_transfer_dialog_set_ending (dialog, extension);
  inlay_transfer_dialog_show_option (dialog, "size", !shaders);
  inlay_transfer_dialog_show_option (dialog, "backend", !shaders);
  inlay_transfer_dialog_show_option (dialog, "new-layout",
                                     !shaders && !g_str_equal (extension, ".mtlx"));
  inlay_transfer_dialog_show_option (dialog, "version", shaders);
}

void
inlay_show_export_dialog (GtkWidget *asker, const InlayDocumentFile *file)
{
  static const InlayTransferKind kind = {
    N_ ("Export"),           N_ ("What a format cannot carry is baked, or named in the report."),
    N_ ("_Export"),          N_ ("Exporting…"),
    N_ ("Could Not Export"), run_export,
    update_export,
  };
  InlayTransferDialog *dialog = dialog_new (asker, &kind, file, "");
  g_autoptr (GStrvBuilder) formats = g_strv_builder_new ();

  for (guint i = 0; get_format (i) != NULL; i++)
    g_strv_builder_add (formats, get_format (i)->name);
  add_listed_choice (dialog, "format", _ ("Format"), formats, 0);
  add_materials (dialog, file->document);
  add_baking (dialog);
  inlay_transfer_dialog_add_choice (dialog, "version", _ ("Version"), LABELS ("330 core", "300 es"),
                                    0);
  inlay_transfer_dialog_present (dialog);
}

/* As inlay_bake_texture_parse() reads them. Those up to the masks are on at first. */
static const struct {
  const char *name;
  const char *title;
} maps[] = {
  { "color", N_ ("Colour") },
  { "opacity", N_ ("Opacity") },
  { "roughness", N_ ("Roughness") },
  { "metal", N_ ("Metal") },
  { "normal", N_ ("Normal") },
  { "height", N_ ("Height") },
  { "emission", N_ ("Emission") },
  { "occlusion", N_ ("Occlusion") },
  { "mask", N_ ("A Mask for Each Decal") },
  { "smoothness", N_ ("Smoothness") },
  { "rgba=color,opacity", N_ ("Packed: Colour, Opacity") },
  { "orm=occlusion,roughness,metal", N_ ("Packed: Occlusion, Roughness, Metal") },
};

static gboolean
run_bake (InlayTransfer *self, GError **error)
{
  const guint object = inlay_transfer_get_option (self, "object");
  InlayBakeTexture textures[G_N_ELEMENTS (maps)];
  InlayBakeJob job = {
    .document = self->document,
    .assets = self->assets,
    .casting = { .material = get_material (self),
                 .object = object < 2 ? INLAY_EVERY_OBJECT : object - 2,
                 .on_patch = object == 1 },
    .folder = self->target,
    .outputs = self->outputs,
    .losses = self->losses,
    .textures = textures,
    .grid = inlay_bake_grid_for_size (get_size (self)),
    .type = inlay_transfer_get_option (self, "type"),
    .flips_normal_y = inlay_transfer_get_option (self, "normal-y") != 0,
    .new_layout = inlay_transfer_get_option (self, "new-layout") != 0,
    .options = { .backend = inlay_transfer_get_option (self, "backend"),
                 .progress = inlay_transfer_note_progress,
                 .user_data = self,
                 .cancellable = self->cancellable },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (maps); i++)
    if (inlay_transfer_get_option (self, maps[i].name) &&
        !inlay_bake_texture_parse (&textures[job.n_textures++], maps[i].name, error))
      return FALSE;
  if (job.n_textures > 0)
    return inlay_bake (&job, error);
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                       _ ("Choose at least one map."));
  return FALSE;
}

static void
update_bake (InlayTransferDialog *dialog)
{
  inlay_transfer_dialog_show_option (dialog, "new-layout",
                                     inlay_transfer_dialog_get_option (dialog, "object") != 1);
}

static void
add_objects (InlayTransferDialog *dialog, const InlayDocument *document)
{
  const GArray *objects = inlay_document_get_scene (document)->objects;
  g_autoptr (GStrvBuilder) labels = g_strv_builder_new ();

  g_strv_builder_add_many (labels, _ ("Every Object"), _ ("A Flat Square"), NULL);
  for (guint i = 0; objects != NULL && objects->len > 1 && i < objects->len; i++) {
    const char *mesh = g_array_index (objects, InlayObjectSettings, i).mesh;
    g_autofree char *name = g_filename_display_basename (mesh != NULL ? mesh : "?");
    g_autofree char *label = g_strdup_printf ("%u: %s", i + 1, name);

    g_strv_builder_add (labels, label);
  }
  add_listed_choice (dialog, "object", _ ("Bake On"), labels, 0);
}

void
inlay_show_bake_dialog (GtkWidget *asker, const InlayDocumentFile *file)
{
  static const InlayTransferKind kind = {
    N_ ("Bake Textures"),  N_ ("The textures go in a folder of this name."),
    N_ ("_Bake"),          N_ ("Baking…"),
    N_ ("Could Not Bake"), run_bake,
    update_bake,
  };
  InlayTransferDialog *dialog = dialog_new (asker, &kind, file, "-textures");

  add_materials (dialog, file->document);
  add_objects (dialog, file->document);
  add_baking (dialog);
  inlay_transfer_dialog_add_choice (dialog, "type", _ ("Format"),
                                    LABELS (_ ("8-bit PNG"), _ ("16-bit PNG"), "EXR"),
                                    INLAY_IMAGE_PNG_8);
  inlay_transfer_dialog_add_choice (dialog, "normal-y", _ ("Normal’s Green"),
                                    LABELS (_ ("Up (OpenGL)"), _ ("Down (DirectX)")), 0);

  AdwExpanderRow *section = inlay_transfer_dialog_add_section (dialog, _ ("Maps"));

  for (gsize i = 0; i < G_N_ELEMENTS (maps); i++)
    inlay_transfer_dialog_add_switch (dialog, section, maps[i].name, _ (maps[i].title),
                                      i < INLAY_MAP_MASK);
  inlay_transfer_dialog_present (dialog);
}

static gboolean
run_pack (InlayTransfer *self, GError **error)
{
  const InlayPackJob job = { .document = self->document,
                             .folder = self->target,
                             .outputs = self->outputs,
                             .losses = self->losses,
                             .cancellable = self->cancellable };
  g_autofree char *packed = inlay_pack (&job, error);

  return packed != NULL;
}

void
inlay_show_pack_dialog (GtkWidget *asker, const InlayDocumentFile *file)
{
  static const InlayTransferKind kind = {
    N_ ("Pack"),
    N_ ("The document and all that it refers to are copied to a folder of this name, which can be "
        "moved."),
    N_ ("_Pack"),
    N_ ("Packing…"),
    N_ ("Could Not Pack"),
    .run = run_pack,
  };

  inlay_transfer_dialog_present (dialog_new (asker, &kind, file, "-packed"));
}
