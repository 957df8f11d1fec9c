#pragma once

#include "core/format/table.h"

G_BEGIN_DECLS

typedef struct {
  guint line;
  /* Without the empty ones at the end. */
  GPtrArray *cells;
} InlayTableRow;

struct InlayTable {
  char *path;
  /* Absolute. */
  char *folder;
  char separator;
  /* NULL-terminated. */
  GPtrArray *headings;
  GArray *rows;
  /* For each column: whether a cell shows that the mark which may be in doubt is a decimal one. */
  gboolean *has_decimals;
};

/* Drops a last row of totals, and fills in @has_decimals. */
void inlay_table_survey_numbers (InlayTable *self);

/* Returns FALSE. */
gboolean inlay_table_fail (const InlayTable *self, guint line, GError **error, const char *format,
                           ...) G_GNUC_PRINTF (4, 5);

G_END_DECLS
