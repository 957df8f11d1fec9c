/* Something to tell a document's author. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum {
  INLAY_SEVERITY_INFO,
  INLAY_SEVERITY_WARNING,
  INLAY_SEVERITY_ERROR,
} InlaySeverity;

typedef struct {
  /* Stable and never translated, such as "unknown-input". */
  const char *code;
  InlaySeverity severity;
  /* The cause, and what to do about it. */
  char *message;
  /* Interned; NULL if it concerns no node, or no one input. */
  const char *node;
  const char *input;
  /* From 1. Columns count characters. */
  guint line;
  guint column;
} InlayFinding;

/* An empty array of InlayFinding pointers that owns them. */
GPtrArray *inlay_findings_new (void);
guint inlay_findings_count (const GPtrArray *findings, InlaySeverity severity);

G_END_DECLS
