/* Findings, written out for people and for CI systems. Everything is UTF-8. */
#pragma once

#include "core/graph/finding.h"

G_BEGIN_DECLS

/* What came of validating one path. */
typedef struct {
  /* As it was given. */
  char *path;
  /* Sorted. Never NULL. */
  GPtrArray *findings;
  /* Why it could not be checked at all, or NULL. */
  char *failure;
} InlayVerdict;

void inlay_verdict_clear (InlayVerdict *self);

/* Whether it has an error, or with @strict a warning. */
gboolean inlay_verdict_fails (const InlayVerdict *self, gboolean strict);

/* Those of at least the severity @least as a compiler would print them, each with its line of
 * @path. No character of it can command a terminal. */
char *inlay_findings_to_text (const char *path, const GPtrArray *findings, InlaySeverity least);

/* Whole reports, which end with a line break. docs/validation.md describes them. */
char *inlay_verdicts_to_json (const InlayVerdict *verdicts, guint n_verdicts);
char *inlay_verdicts_to_sarif (const InlayVerdict *verdicts, guint n_verdicts);
char *inlay_verdicts_to_junit (const InlayVerdict *verdicts, guint n_verdicts, gboolean strict);

/* The message, after the node and the input that it is about. */
char *inlay_finding_to_sentence (const InlayFinding *finding);

/* @text as valid UTF-8 that XML allows and that stays on its line: a space stands for each control
 * character, which a document could use to command a terminal. */
char *inlay_make_printable (const char *text);

G_END_DECLS
