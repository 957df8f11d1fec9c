/* What is done with each kind of input, by the fuzzer and by the test that replays its finds. */
#pragma once

#include <glib.h>

typedef struct {
  const char *name;
  /* The input lies in a file of this name. */
  const char *file;
  /* Aborts where the library breaks a promise. */
  void (*read) (const char *path, GBytes *contents);
} FuzzTarget;

/* Ends with a row whose name is NULL. */
extern const FuzzTarget fuzz_targets[];

/* Writes @contents into @folder, and has @self read it. */
void fuzz_target_run (const FuzzTarget *self, const char *folder, GBytes *contents);
