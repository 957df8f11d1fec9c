#include "tests/app/cli/program.h"

#include <sys/wait.h>

void
outcome_free (Outcome *self)
{
  g_free (self->out);
  g_free (self->err);
  g_free (self);
}

static char *
with_double_quotes (const char *text)
{
  return g_strdelimit (g_strdup (text), "'", '"');
}

void
write_document (const char *name, const char *text)
{
  g_autofree char *json = with_double_quotes (text);

  g_free (test_write_file (name, json, -1));
}

gboolean
file_exists (const char *name)
{
  g_autofree char *path = test_scratch_path (name);

  return g_file_test (path, G_FILE_TEST_EXISTS);
}

static GStrv
new_environment (void)
{
  g_autofree char *programs = g_path_get_dirname (g_getenv ("INLAY_PROGRAM"));
  g_autofree char *path = g_strconcat (programs, ":", g_getenv ("PATH"), NULL);
  GStrv environment = g_get_environ ();

  environment = g_environ_setenv (environment, "PATH", path, TRUE);
  environment = g_environ_setenv (environment, "XDG_CACHE_HOME", g_get_user_state_dir (), TRUE);
  environment = g_environ_unsetenv (environment, "DISPLAY");
  return g_environ_unsetenv (environment, "WAYLAND_DISPLAY");
}

Outcome *
run (const char *line)
{
  g_autofree char *folder = test_scratch_path (".");
  g_auto (GStrv) environment = new_environment ();
  const char *argv[] = { "/bin/sh", "-c", line, NULL };
  Outcome *outcome = g_new0 (Outcome, 1);
  g_autoptr (GError) error = NULL;
  int wait_status;

  g_spawn_sync (folder, (char **) argv, environment, G_SPAWN_DEFAULT, NULL, NULL, &outcome->out,
                &outcome->err, &wait_status, &error);
  g_assert_no_error (error);
  if (!WIFEXITED (wait_status) || WEXITSTATUS (wait_status) > 2)
    g_error ("“%s” crashed:\n%s", line, outcome->err);
  outcome->status = WEXITSTATUS (wait_status);
  return outcome;
}

char *
run_quietly (const char *line)
{
  g_autoptr (Outcome) outcome = run (line);

  if (outcome->status != 0 || *outcome->err != '\0')
    g_error ("“%s” gave status %d:\n%s%s", line, outcome->status, outcome->out, outcome->err);
  return g_steal_pointer (&outcome->out);
}

void
assert_refused (const char *line, int status, const char *cause)
{
  g_autoptr (Outcome) outcome = run (line);

  if (outcome->status != status)
    g_error ("“%s” gave status %d, not %d:\n%s", line, outcome->status, status, outcome->err);
  g_assert_cmpstr (outcome->out, ==, "");
  assert_contains (outcome->err, cause);
}

void
assert_contains (const char *text, const char *part)
{
  if (strstr (text, part) == NULL)
    g_error ("“%s” is not in:\n%s", part, text);
}

json_object *
parse_json (const char *text)
{
  json_tokener *tokener = json_tokener_new ();
  /* When strict, json-c 0.18 refuses any letter beyond ASCII. */
  g_autofree char *plain = g_strdup (text);

  for (char *c = plain; *c != '\0'; c++)
    *c = (guchar) *c > 127 ? '~' : *c;
  json_tokener_set_flags (tokener, JSON_TOKENER_STRICT);

  g_autoptr (json_object) json = json_tokener_parse_ex (tokener, plain, strlen (plain) + 1);

  json_tokener_free (tokener);
  if (json == NULL || !g_utf8_validate (text, -1, NULL) || strstr (text, "NaN") != NULL ||
      strstr (text, "Infinity") != NULL)
    g_error ("Not JSON:\n%s", text);
  return json_tokener_parse (text);
}

void
assert_json (json_object *json, const char *pointer, const char *expected)
{
  g_autofree char *expected_json = with_double_quotes (expected);
  json_object *found;

  if (json_pointer_get (json, pointer, &found) != 0)
    g_error ("There is no %s in:\n%s", pointer, json_object_to_json_string (json));
  g_assert_cmpstr (json_object_to_json_string_ext (found, JSON_C_TO_STRING_NOSLASHESCAPE), ==,
                   expected_json);
}
