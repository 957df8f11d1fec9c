/* inlay validate */
#include <errno.h>
#include <glib/gi18n.h>
#include <stdlib.h>
#include <unistd.h>

#include "app/cli/input.h"
#include "app/cli/report.h"
#include "app/cli/variants.h"
#include "app/cli/walk.h"
#include "core/check/check.h"
#include "core/format/inlay-file.h"
#include "core/format/interchange.h"
#include "nodes/nodes.h"

enum {
  FORMAT_TEXT,
  FORMAT_JSON,
  FORMAT_SARIF,
  FORMAT_JUNIT,
};

static const char *const formats[] = {
  [FORMAT_TEXT] = "text",
  [FORMAT_JSON] = "json",
  [FORMAT_SARIF] = "sarif",
  [FORMAT_JUNIT] = "junit",
  NULL,
};

static struct {
  char *format;
  gboolean strict;
  gboolean deep;
  char *project;
  gboolean all_formats;
  char *threads;
} options;

static const GOptionEntry entries[] = {
  { "format", 0, 0, G_OPTION_ARG_FILENAME, &options.format, N_ ("How to report (text)"),
    "text|json|sarif|junit" },
  { "strict", 0, 0, G_OPTION_ARG_NONE, &options.strict, N_ ("Fail on warnings too"), NULL },
  { "deep", 0, 0, G_OPTION_ARG_NONE, &options.deep,
    N_ ("Also evaluate the materials, to find what only their values show"), NULL },
  { "project", 0, 0, G_OPTION_ARG_FILENAME, &options.project,
    N_ ("Take severities and budgets from this file (the nearest inlay-project.json)"),
    N_ ("FILE") },
  { "all-formats", 0, 0, G_OPTION_ARG_NONE, &options.all_formats,
    N_ ("In folders, also check the files that can be imported"), NULL },
  { "threads", 0, 0, G_OPTION_ARG_FILENAME, &options.threads,
    N_ ("How many files to check at once (0: one for each core)"), "N" },
  G_OPTION_ENTRY_NULL,
};

/* What there is to do for the verdict of the same index. */
typedef struct {
  const InlayProject *project;
  /* Guarded by the lock. */
  gboolean is_done;
} Task;

typedef struct {
  guint format;
  guint n_threads;
  InlayAssets *assets;
  /* From a path to its InlayProject. */
  GHashTable *projects;
  /* InlayVerdicts and Tasks, in the order of the report. */
  GArray *verdicts;
  GArray *tasks;
  /* Atomic. */
  int next_task;
  GMutex lock;
  GCond progress;
} Validation;

static InlayVerdict *
add_task (Validation *self, const char *path, Task task)
{
  const InlayVerdict verdict = { g_strdup (path), inlay_findings_new (), NULL };

  g_array_append_val (self->tasks, task);
  g_array_append_val (self->verdicts, verdict);
  return &g_array_index (self->verdicts, InlayVerdict, self->verdicts->len - 1);
}

/* A project's own faults are reported once, before the first file that it governs. */
static const InlayProject *
get_project (Validation *self, const char *document)
{
  g_autofree char *path =
      options.project != NULL ? g_strdup (options.project) : inlay_project_find (document);
  InlayProject *project = path != NULL ? g_hash_table_lookup (self->projects, path) : NULL;

  if (path == NULL || project != NULL)
    return project;

  project = inlay_project_load (path);
  if (project->findings->len > 0)
    inlay_findings_add_copies (add_task (self, path, (Task){ .is_done = TRUE })->findings,
                               project->findings);
  g_hash_table_insert (self->projects, g_steal_pointer (&path), project);
  return project;
}

static void
add_file (Validation *self, const char *path)
{
  add_task (self, path, (Task){ .project = get_project (self, path) });
}

static gboolean
can_import (const char *path)
{
  const InlayFormat *format = inlay_formats_find (path);

  return format != NULL && format->import != NULL;
}

static gboolean
can_check (const char *path)
{
  return cli_is_document_path (path) || can_import (path);
}

/* Beside documents, a .dae is most likely a mesh or an export, and not a material to gate. */
static void
add_folder (Validation *self, const char *folder)
{
  g_autoptr (GPtrArray) paths =
      cli_walk (folder, options.all_formats ? can_check : cli_is_document_path);

  if (paths->len == 0)
    g_ptr_array_extend_and_steal (paths, cli_walk (folder, can_import));
  for (guint i = 0; i < paths->len; i++)
    add_file (self, paths->pdata[i]);

  /* A gate that checks nothing must not pass. */
  if (paths->len == 0)
    add_task (self, folder, (Task){ .is_done = TRUE })->failure =
        g_strdup_printf (_ ("%s: The folder has no .inlay files"), folder);
}

static void
check_file (const Validation *self, InlayVerdict *verdict, const InlayProject *project)
{
  const InlayCheckOptions check = { .project = project,
                                    .deep = options.deep,
                                    .discards_images = TRUE };
  g_autoptr (GHashTable) sites = can_import (verdict->path) ? inlay_import_sites_new () : NULL;
  const InlayImportJob job = { .registry = inlay_nodes_get_registry (),
                               .path = verdict->path,
                               .findings = verdict->findings,
                               .sites = sites };
  g_autoptr (GError) error = NULL;
  g_autoptr (InlayDocument) document =
      sites != NULL ? inlay_import (&job, &error)
                    : inlay_file_load (job.registry, job.path, job.findings, &error);

  if (document == NULL)
    inlay_project_set_severities (project, verdict->findings);
  else if (cli_input_assign (document, verdict->path, &error))
    cli_variants_check (document, self->assets, &check, verdict->findings);
  if (sites != NULL)
    inlay_check_place_imported (verdict->findings, sites);

  if (error != NULL) {
    verdict->failure = g_strdup (error->message);
    g_ptr_array_set_size (verdict->findings, 0);
  }
}

/* Returns FALSE if all the tasks have been taken. */
static gboolean
do_next_task (Validation *self)
{
  const guint index = g_atomic_int_add (&self->next_task, 1);

  if (index >= self->tasks->len)
    return FALSE;

  Task *task = &g_array_index (self->tasks, Task, index);

  if (task->is_done)
    return TRUE;
  check_file (self, &g_array_index (self->verdicts, InlayVerdict, index), task->project);
  /* A library's meshes and artwork need not fit in memory all at once. */
  if (index % self->n_threads == 0)
    inlay_assets_trim (self->assets);

  g_mutex_lock (&self->lock);
  task->is_done = TRUE;
  g_cond_signal (&self->progress);
  g_mutex_unlock (&self->lock);
  return TRUE;
}

static gpointer
work (gpointer data)
{
  while (do_next_task (data))
    continue;
  return NULL;
}

/* The thread that prints does its share of the work while it waits. */
static InlayVerdict *
await_verdict (Validation *self, guint index)
{
  const Task *task = &g_array_index (self->tasks, Task, index);
  gboolean has_work = TRUE;

  g_mutex_lock (&self->lock);
  while (!task->is_done) {
    if (!has_work) {
      g_cond_wait (&self->progress, &self->lock);
      continue;
    }
    g_mutex_unlock (&self->lock);
    has_work = do_next_task (self);
    g_mutex_lock (&self->lock);
  }
  g_mutex_unlock (&self->lock);
  return &g_array_index (self->verdicts, InlayVerdict, index);
}

/* A fault in a linked file is found again by each document that uses it. */
static void
drop_repeats (InlayVerdict *verdict, GHashTable *reported)
{
  GPtrArray *findings = verdict->findings;
  g_autofree char *own = findings->len > 0 ? realpath (verdict->path, NULL) : NULL;
  guint n_kept = 0;

  for (guint i = 0; i < findings->len; i++) {
    InlayFinding *finding = findings->pdata[i];
    char *key = g_strdup_printf ("%s:%u:%u %u %p %p %s", finding->file ?: own ?: verdict->path, finding->line,
                                 finding->column, finding->severity, (gconstpointer) finding->node,
                                 (gconstpointer) finding->input, finding->message);

    if (g_hash_table_add (reported, key)) {
      findings->pdata[i] = findings->pdata[n_kept];
      findings->pdata[n_kept++] = finding;
    }
  }
  g_ptr_array_set_size (findings, (int) n_kept);
}

static CliStatus
check_all (Validation *self)
{
  g_autoptr (GPtrArray) threads = g_ptr_array_new ();
  g_autoptr (GHashTable) reported = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  CliStatus status = CLI_SUCCESS;

  for (guint i = 1; i < MIN (self->n_threads, self->tasks->len); i++)
    g_ptr_array_add (threads, g_thread_new ("validate", work, self));

  for (guint i = 0; i < self->tasks->len; i++) {
    InlayVerdict *verdict = await_verdict (self, i);

    if (verdict->failure != NULL)
      status = cli_fail (CLI_MISUSE, "%s", verdict->failure);
    else if (inlay_verdict_fails (verdict, options.strict))
      status = MAX (status, CLI_FAILURE);
    /* The other formats give a verdict on each file. */
    if (self->format == FORMAT_TEXT || self->format == FORMAT_SARIF)
      drop_repeats (verdict, reported);
    if (self->format == FORMAT_TEXT)
      cli_report_print (stdout, verdict->path, verdict->findings, INLAY_SEVERITY_INFO);
  }
  for (guint i = 0; i < threads->len; i++)
    g_thread_join (threads->pdata[i]);
  return status;
}

static char *
describe_totals (const InlayVerdict *verdicts, guint n_verdicts)
{
  guint n_files = 0;
  guint n_errors = 0;
  guint n_warnings = 0;

  for (guint i = 0; i < n_verdicts; i++) {
    n_files += verdicts[i].failure == NULL;
    n_errors += inlay_findings_count (verdicts[i].findings, INLAY_SEVERITY_ERROR);
    n_warnings += inlay_findings_count (verdicts[i].findings, INLAY_SEVERITY_WARNING);
  }

  g_autofree char *files =
      g_strdup_printf (ngettext ("%u file checked", "%u files checked", n_files), n_files);
  g_autofree char *errors =
      g_strdup_printf (ngettext ("%u error", "%u errors", n_errors), n_errors);
  g_autofree char *warnings =
      g_strdup_printf (ngettext ("%u warning", "%u warnings", n_warnings), n_warnings);

  return n_files > 0 ? g_strdup_printf ("%s: %s, %s\n", files, errors, warnings) : g_strdup ("");
}

static char *
finish_report (const Validation *self)
{
  const InlayVerdict *verdicts = &g_array_index (self->verdicts, InlayVerdict, 0);
  const guint n_verdicts = self->verdicts->len;

  switch (self->format) {
  case FORMAT_JSON:
    return inlay_verdicts_to_json (verdicts, n_verdicts);
  case FORMAT_SARIF:
    return inlay_verdicts_to_sarif (verdicts, n_verdicts);
  case FORMAT_JUNIT:
    return inlay_verdicts_to_junit (verdicts, n_verdicts, options.strict);
  default:
    return describe_totals (verdicts, n_verdicts);
  }
}

static CliStatus
run (const char *const *paths)
{
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (GHashTable) projects =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) inlay_project_free);
  g_autoptr (GArray) verdicts = g_array_new (FALSE, FALSE, sizeof (InlayVerdict));
  g_autoptr (GArray) tasks = g_array_new (FALSE, FALSE, sizeof (Task));
  Validation self = {
    .assets = assets, .projects = projects, .verdicts = verdicts, .tasks = tasks
  };

  if (!cli_parse_choice ("--format", options.format, formats, &self.format) ||
      !cli_parse_count ("--threads", options.threads, 0, CLI_MAX_THREADS, &self.n_threads))
    return CLI_MISUSE;
  if (options.project != NULL && access (options.project, R_OK) != 0)
    return cli_fail (CLI_MISUSE, "%s: %s", options.project, g_strerror (errno));
  if (self.n_threads == 0)
    self.n_threads = g_get_num_processors ();

  g_array_set_clear_func (verdicts, (GDestroyNotify) inlay_verdict_clear);
  for (; *paths != NULL; paths++) {
    if (g_file_test (*paths, G_FILE_TEST_IS_DIR))
      add_folder (&self, *paths);
    else
      add_file (&self, *paths);
  }

  g_mutex_init (&self.lock);
  g_cond_init (&self.progress);

  const CliStatus status = check_all (&self);
  g_autofree char *report = finish_report (&self);

  g_cond_clear (&self.progress);
  g_mutex_clear (&self.lock);
  fputs (report, stdout);
  return status;
}

const CliCommand cli_validate_command = {
  .name = "validate",
  .synopsis = N_ ("PATH…"),
  .summary = N_ ("Check documents, and the .inlay files in folders"),
  .options = entries,
  .reads_documents = TRUE,
  .walks_rows = TRUE,
  .min_operands = 1,
  .max_operands = G_MAXUINT,
  .run = run,
};
