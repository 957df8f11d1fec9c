#include "core/graph/finding.h"

#include <glib/gi18n-lib.h>

#include "core/graph/suggestion.h"

static const InlayFindingCode kinds[] = {
#define CODE(kind, code, severity, topic, cause, cure)                                             \
  { code, INLAY_SEVERITY_##severity, INLAY_TOPIC_##topic, cause, cure },
#include "core/graph/finding-codes.h"
#undef CODE
};

const char *
inlay_severity_get_name (InlaySeverity severity)
{
  static const char *const names[] = {
    [INLAY_SEVERITY_INFO] = "info",
    [INLAY_SEVERITY_WARNING] = "warning",
    [INLAY_SEVERITY_ERROR] = "error",
  };

  return names[severity];
}

const InlayFindingCode *
inlay_finding_kind_describe (InlayFindingKind kind)
{
  return &kinds[kind];
}

gboolean
inlay_finding_kind_from_code (const char *code, InlayFindingKind *kind)
{
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++) {
    if (g_str_equal (code, kinds[i].code)) {
      *kind = i;
      return TRUE;
    }
  }
  return FALSE;
}

char *
inlay_finding_suggest_code (const char *code)
{
  const char *codes[G_N_ELEMENTS (kinds) + 1] = { NULL };

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    codes[i] = kinds[i].code;
  return inlay_suggest_or (code, codes, _ ("“inlay explain” lists the codes."));
}

const char *
inlay_finding_kind_get_code (InlayFindingKind kind)
{
  return kinds[kind].code;
}

static void
finding_free (gpointer data)
{
  InlayFinding *finding = data;

  g_free (finding->message);
  g_free (finding);
}

GPtrArray *
inlay_findings_new (void)
{
  return g_ptr_array_new_with_free_func (finding_free);
}

guint
inlay_findings_count (const GPtrArray *findings, InlaySeverity severity)
{
  guint count = 0;

  for (guint i = 0; i < findings->len; i++) {
    const InlayFinding *finding = g_ptr_array_index (findings, i);

    count += finding->severity == severity;
  }
  return count;
}

/* Messages quote the user's text, but must stay on one line and not steer a terminal. */
static char *
escape_controls (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GString *escaped = g_string_new (NULL);

  for (const char *c = valid; *c != '\0'; c++) {
    g_autofree char *code = g_ascii_iscntrl (*c) ? g_strescape ((char[]){ *c, '\0' }, NULL) : NULL;

    if (code != NULL)
      g_string_append (escaped, code);
    else
      g_string_append_c (escaped, *c);
  }
  return g_string_free (escaped, FALSE);
}

void
inlay_findings_add (GPtrArray *findings, InlayFindingKind kind, InlaySite site, const char *format,
                    ...)
{
  g_autofree char *message = NULL;
  InlayFinding *finding;
  va_list arguments;

  if (findings == NULL)
    return;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  finding = g_new (InlayFinding, 1);
  *finding = (InlayFinding){
    .code = kinds[kind].code,
    .severity = kinds[kind].severity,
    .message = escape_controls (message),
    .node = g_intern_string (site.node),
    .input = g_intern_string (site.input),
    .line = MAX (site.location.line, 1),
    .column = MAX (site.location.column, 1),
  };
  g_ptr_array_add (findings, finding);
}

void
inlay_findings_lower_last (GPtrArray *findings, InlaySeverity severity)
{
  InlayFinding *last = findings->pdata[findings->len - 1];

  last->severity = MIN (last->severity, severity);
}

void
inlay_findings_add_copies (GPtrArray *findings, const GPtrArray *others)
{
  for (guint i = 0; i < others->len; i++) {
    InlayFinding *copy = g_memdup2 (others->pdata[i], sizeof *copy);

    copy->message = g_strdup (copy->message);
    g_ptr_array_add (findings, copy);
  }
}

void
inlay_findings_attribute (GPtrArray *findings, guint first, const char *file, const char *group)
{
  for (guint i = first; i < findings->len; i++) {
    InlayFinding *finding = findings->pdata[i];
    g_autofree char *node = group != NULL ? g_strjoin ("/", group, finding->node, NULL) : NULL;

    if (finding->file == NULL)
      finding->file = file;
    if (node != NULL && finding->node != NULL)
      finding->node = g_intern_string (node);
  }
}

static int
compare_places (gconstpointer a, gconstpointer b)
{
  const InlayFinding *first = *(const InlayFinding *const *) a;
  const InlayFinding *second = *(const InlayFinding *const *) b;

  if (first->file != second->file)
    return g_strcmp0 (first->file, second->file);
  if (first->line != second->line)
    return first->line < second->line ? -1 : 1;
  return (first->column > second->column) - (first->column < second->column);
}

void
inlay_findings_sort (GPtrArray *findings)
{
  g_ptr_array_sort (findings, compare_places);
}
