/* A table of variants, as a spreadsheet saves one: a heading for each column, and then a row for
 * each variant. docs/command-line.md describes it. */
#pragma once

#include "core/graph/document.h"

G_BEGIN_DECLS

#define INLAY_TABLE_ERROR (inlay_table_error_quark ())
GQuark inlay_table_error_quark (void);

typedef enum {
  INLAY_TABLE_ERROR_INVALID,
} InlayTableError;

#define INLAY_MAX_TABLE_SIZE (64 << 20)
/* As many as a spreadsheet has. */
#define INLAY_MAX_TABLE_ROWS (1 << 20)
#define INLAY_MAX_TABLE_CELLS 10000000

/* Immutable, so any thread may read it. */
typedef struct InlayTable InlayTable;

/* Fails with a G_FILE_ERROR if the file cannot be read. Every INLAY_TABLE_ERROR, here and below,
 * starts with the file and the line. */
InlayTable *inlay_table_load (const char *path, GError **error);
void inlay_table_free (InlayTable *self);

/* There is at least one. Empty rows do not count. */
guint inlay_table_get_n_rows (const InlayTable *self);
guint inlay_table_get_line (const InlayTable *self, guint row);
/* NULL-terminated. */
const char *const *inlay_table_get_headings (const InlayTable *self);

/* The column that @name means: exactly, or else but for case, spaces and hyphens. -1 if none. */
int inlay_table_find_column (const InlayTable *self, const char *name);
/* Without the blanks around it. */
const char *inlay_table_get_cell (const InlayTable *self, guint row, guint column);

/* Gives each parameter of @document that has a column its value in @row. */
gboolean inlay_table_apply (const InlayTable *self, guint row, InlayDocument *document,
                            GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayTable, inlay_table_free)

G_END_DECLS
