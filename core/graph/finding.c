#include "core/graph/finding.h"

/* Scripts rely on these codes, and docs/findings.md describes each. */
static const struct {
  const char *code;
  InlaySeverity severity;
} kinds[INLAY_N_FINDING_KINDS] = {
  [INLAY_FINDING_MALFORMED_JSON] = { "malformed-json", INLAY_SEVERITY_ERROR },
  [INLAY_FINDING_WRONG_ENCODING] = { "wrong-encoding", INLAY_SEVERITY_ERROR },
  [INLAY_FINDING_FILE_TOO_LARGE] = { "file-too-large", INLAY_SEVERITY_ERROR },
  [INLAY_FINDING_NOT_A_DOCUMENT] = { "not-a-document", INLAY_SEVERITY_ERROR },
  [INLAY_FINDING_UNSUPPORTED_VERSION] = { "unsupported-version", INLAY_SEVERITY_ERROR },
  [INLAY_FINDING_DUPLICATE_KEY] = { "duplicate-key", INLAY_SEVERITY_ERROR },
  [INLAY_FINDING_MISSING_KEY] = { "missing-key", INLAY_SEVERITY_ERROR },
  [INLAY_FINDING_UNKNOWN_KEY] = { "unknown-key", INLAY_SEVERITY_ERROR },
  [INLAY_FINDING_UNKNOWN_NODE_TYPE] = { "unknown-node-type", INLAY_SEVERITY_ERROR },
  [INLAY_FINDING_UNKNOWN_INPUT] = { "unknown-input", INLAY_SEVERITY_ERROR },
  [INLAY_FINDING_UNKNOWN_OUTPUT] = { "unknown-output", INLAY_SEVERITY_ERROR },
  [INLAY_FINDING_UNKNOWN_CHOICE] = { "unknown-choice", INLAY_SEVERITY_ERROR },
  [INLAY_FINDING_UNKNOWN_PARAMETER] = { "unknown-parameter", INLAY_SEVERITY_ERROR },
  [INLAY_FINDING_WRONG_TYPE] = { "wrong-type", INLAY_SEVERITY_ERROR },
  [INLAY_FINDING_OUT_OF_RANGE] = { "out-of-range", INLAY_SEVERITY_ERROR },
  [INLAY_FINDING_NOT_FINITE] = { "not-finite", INLAY_SEVERITY_ERROR },
  [INLAY_FINDING_IMPLAUSIBLE_VALUES] = { "implausible-values", INLAY_SEVERITY_INFO },
  [INLAY_FINDING_DANGLING_LINK] = { "dangling-link", INLAY_SEVERITY_ERROR },
  [INLAY_FINDING_CYCLE] = { "cycle", INLAY_SEVERITY_ERROR },
  [INLAY_FINDING_MATERIAL_TOO_LARGE] = { "material-too-large", INLAY_SEVERITY_ERROR },
  [INLAY_FINDING_UNKNOWN_GROUP] = { "unknown-group", INLAY_SEVERITY_ERROR },
  [INLAY_FINDING_UNKNOWN_GROUP_INPUT] = { "unknown-group-input", INLAY_SEVERITY_ERROR },
  [INLAY_FINDING_MISSING_GROUP_FILE] = { "missing-group-file", INLAY_SEVERITY_ERROR },
  [INLAY_FINDING_GROUP_LOOP] = { "group-loop", INLAY_SEVERITY_ERROR },
  [INLAY_FINDING_GROUPS_TOO_LARGE] = { "groups-too-large", INLAY_SEVERITY_ERROR },
  [INLAY_FINDING_UNKNOWN_MATERIAL] = { "unknown-material", INLAY_SEVERITY_ERROR },
  [INLAY_FINDING_UNKNOWN_MESH_PART] = { "unknown-mesh-part", INLAY_SEVERITY_WARNING },
  [INLAY_FINDING_DEGENERATE_SCENE] = { "degenerate-scene", INLAY_SEVERITY_ERROR },
  [INLAY_FINDING_UNSUPPORTED] = { "unsupported", INLAY_SEVERITY_ERROR },
  [INLAY_FINDING_MISSING_IMAGE] = { "missing-image", INLAY_SEVERITY_ERROR },
  [INLAY_FINDING_MISSING_OPTIONAL_IMAGE] = { "missing-optional-image", INLAY_SEVERITY_WARNING },
  [INLAY_FINDING_NO_IMAGE_FILE] = { "no-image-file", INLAY_SEVERITY_WARNING },
  [INLAY_FINDING_MISSING_FONT] = { "missing-font", INLAY_SEVERITY_ERROR },
  [INLAY_FINDING_SUBSTITUTED_FONT] = { "substituted-font", INLAY_SEVERITY_WARNING },
  [INLAY_FINDING_MISSING_CHARACTERS] = { "missing-characters", INLAY_SEVERITY_WARNING },
  [INLAY_FINDING_UNUSABLE_TEXT] = { "unusable-text", INLAY_SEVERITY_ERROR },
  [INLAY_FINDING_MISSING_MESH] = { "missing-mesh", INLAY_SEVERITY_ERROR },
  [INLAY_FINDING_MISSING_MESH_IMAGE] = { "missing-mesh-image", INLAY_SEVERITY_WARNING },
  [INLAY_FINDING_MISSING_ENVIRONMENT] = { "missing-environment", INLAY_SEVERITY_ERROR },
  [INLAY_FINDING_WRONG_LAYOUT] = { "wrong-layout", INLAY_SEVERITY_WARNING },
};

const char *
inlay_finding_kind_get_code (InlayFindingKind kind)
{
  return kinds[kind].code;
}

InlaySeverity
inlay_finding_kind_get_severity (InlayFindingKind kind)
{
  return kinds[kind].severity;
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
