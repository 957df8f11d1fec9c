/* Runs the real `inlay`, with no display, in the test case's own folder. */
#pragma once

#include <gio/gio.h>
#include <json.h>

#include "tests/support/files.h"

typedef struct {
  int status;
  char *out;
  char *err;
} Outcome;

void outcome_free (Outcome *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Outcome, outcome_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (json_object, json_object_put)

/* Writes a file in the case's folder. Each ' in @text becomes ", which keeps JSON readable in C. */
void write_document (const char *name, const char *text);

gboolean file_exists (const char *name);

/* Runs a line of shell, in which `inlay` is the program. */
Outcome *run (const char *line);

/* A condition for such a line, about the last program that it started in the background. */
#define CATCHES_SIGTERM                                                                            \
  "[ $((0x$(sed -n 's/^SigCgt:.*\\(....\\)$/\\1/p' /proc/$!/status) & 0x4000)) != 0 ]"

/* Runs @line, and expects success and nothing on standard error. Returns standard output. */
char *run_quietly (const char *line);

/* Runs @line, and expects @status, nothing on standard output and @cause on standard error. */
void assert_refused (const char *line, int status, const char *cause);

void assert_contains (const char *text, const char *part);

/* Parses strictly: NaN, stray text and bad UTF-8 fail the test. */
json_object *parse_json (const char *text);

/* Compares what stands at a JSON pointer, such as "/files/0/path", with JSON in ' quotes. */
void assert_json (json_object *json, const char *pointer, const char *expected);
