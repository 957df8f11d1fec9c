/* Inlay's own JSON report, and SARIF 2.1.0. */
#include <gio/gio.h>
#include <glib/gi18n-lib.h>

#include "core/check/report.h"
#include "core/output/json-build.h"

#define SARIF_SCHEMA                                                                               \
  "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

static json_object *
finding_to_json (const InlayFinding *finding)
{
  json_object *json = INLAY_JSON_OBJECT (
      { "code", inlay_json_string (finding->code) },
      { "severity", inlay_json_string (inlay_severity_get_name (finding->severity)) },
      { "message", inlay_json_string (finding->message) },
      { "node", inlay_json_string (finding->node) },
      { "input", inlay_json_string (finding->input) });

  if (finding->file != NULL)
    json_object_object_add (json, "file", inlay_json_string (finding->file));
  json_object_object_add (json, "line", json_object_new_int64 (finding->line));
  json_object_object_add (json, "column", json_object_new_int64 (finding->column));
  return json;
}

char *
inlay_verdicts_to_json (const InlayVerdict *verdicts, guint n_verdicts)
{
  json_object *files = json_object_new_array ();

  for (const InlayVerdict *verdict = verdicts; verdict < verdicts + n_verdicts; verdict++) {
    if (verdict->failure != NULL)
      continue;

    json_object *list = json_object_new_array ();

    for (guint i = 0; i < verdict->findings->len; i++)
      json_object_array_add (list, finding_to_json (verdict->findings->pdata[i]));
    json_object_array_add (files, INLAY_JSON_OBJECT ({ "path", inlay_json_string (verdict->path) },
                                                     { "findings", list }));
  }
  return inlay_json_finish (INLAY_JSON_OBJECT ({ "files", files }));
}

static json_object *
sarif_text (const char *text)
{
  return INLAY_JSON_OBJECT ({ "text", inlay_json_string (text) });
}

static json_object *
sarif_level (InlaySeverity severity)
{
  return inlay_json_string (severity == INLAY_SEVERITY_INFO ? "note"
                                                            : inlay_severity_get_name (severity));
}

/* Relative where it can be, since code scanning matches results to a repository by that. */
static json_object *
sarif_artifact (const char *path, GFile *here)
{
  g_autoptr (GFile) file = g_file_resolve_relative_path (here, path);
  g_autofree char *relative = g_file_get_relative_path (here, file);
  g_autofree char *uri =
      relative != NULL ? g_uri_escape_string (relative, "/", FALSE) : g_file_get_uri (file);

  return INLAY_JSON_OBJECT ({ "uri", inlay_json_string (uri) });
}

static json_object *
sarif_location (const char *path, const InlayFinding *finding, GFile *here)
{
  json_object *region =
      INLAY_JSON_OBJECT ({ "startLine", json_object_new_int64 (finding->line) },
                         { "startColumn", json_object_new_int64 (finding->column) });
  json_object *physical = INLAY_JSON_OBJECT (
      { "artifactLocation", sarif_artifact (finding->file != NULL ? finding->file : path, here) },
      { "region", region });
  json_object *location = INLAY_JSON_OBJECT ({ "physicalLocation", physical });

  if (finding->node != NULL) {
    g_autofree char *name = g_strjoin (".", finding->node, finding->input, NULL);
    json_object *logical = INLAY_JSON_OBJECT ({ "fullyQualifiedName", inlay_json_string (name) });

    json_object_object_add (location, "logicalLocations", INLAY_JSON_LIST (logical));
  }
  return location;
}

static json_object *
sarif_result (const char *path, const InlayFinding *finding, GFile *here)
{
  g_autofree char *sentence = inlay_finding_to_sentence (finding);
  InlayFindingKind kind = 0;

  inlay_finding_kind_from_code (finding->code, &kind);
  return INLAY_JSON_OBJECT (
      { "ruleId", inlay_json_string (finding->code) },
      { "ruleIndex", json_object_new_int64 (kind) }, { "level", sarif_level (finding->severity) },
      { "message", sarif_text (sentence) },
      { "locations", INLAY_JSON_LIST (sarif_location (path, finding, here)) });
}

static json_object *
sarif_tool (void)
{
  json_object *rules = json_object_new_array ();

  for (InlayFindingKind kind = 0; kind < INLAY_N_FINDING_KINDS; kind++) {
    const InlayFindingCode *code = inlay_finding_kind_describe (kind);
    json_object *defaults = INLAY_JSON_OBJECT ({ "level", sarif_level (code->severity) });

    json_object_array_add (rules,
                           INLAY_JSON_OBJECT ({ "id", inlay_json_string (code->code) },
                                              { "shortDescription", sarif_text (_ (code->cause)) },
                                              { "help", sarif_text (_ (code->cure)) },
                                              { "defaultConfiguration", defaults }));
  }

  json_object *driver =
      INLAY_JSON_OBJECT ({ "name", inlay_json_string ("inlay") },
                         { "version", inlay_json_string (INLAY_VERSION) }, { "rules", rules });

  return INLAY_JSON_OBJECT ({ "driver", driver });
}

/* A path that could not be checked is a failure of the run, and no result. */
static json_object *
sarif_invocation (const InlayVerdict *verdicts, guint n_verdicts)
{
  json_object *failures = json_object_new_array ();

  for (guint i = 0; i < n_verdicts; i++)
    if (verdicts[i].failure != NULL)
      json_object_array_add (failures,
                             INLAY_JSON_OBJECT ({ "level", sarif_level (INLAY_SEVERITY_ERROR) },
                                                { "message", sarif_text (verdicts[i].failure) }));
  return INLAY_JSON_OBJECT (
      { "executionSuccessful", json_object_new_boolean (json_object_array_length (failures) == 0) },
      { "toolExecutionNotifications", failures });
}

char *
inlay_verdicts_to_sarif (const InlayVerdict *verdicts, guint n_verdicts)
{
  g_autoptr (GFile) here = g_vfs_get_file_for_path (g_vfs_get_local (), ".");
  json_object *results = json_object_new_array ();

  for (const InlayVerdict *verdict = verdicts; verdict < verdicts + n_verdicts; verdict++)
    for (guint i = 0; i < verdict->findings->len; i++)
      json_object_array_add (results,
                             sarif_result (verdict->path, verdict->findings->pdata[i], here));

  json_object *run = INLAY_JSON_OBJECT (
      { "tool", sarif_tool () },
      { "invocations", INLAY_JSON_LIST (sarif_invocation (verdicts, n_verdicts)) },
      { "columnKind", inlay_json_string ("unicodeCodePoints") }, { "results", results });

  return inlay_json_finish (INLAY_JSON_OBJECT ({ "$schema", inlay_json_string (SARIF_SCHEMA) },
                                               { "version", inlay_json_string ("2.1.0") },
                                               { "runs", INLAY_JSON_LIST (run) }));
}
