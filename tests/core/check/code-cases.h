/* For each code, a file that raises it and a twin that does not. */
#pragma once

#include <glib.h>

/* Texts have ' in place of ". */
typedef struct {
  const char *code;
  /* The file, in which @ stands for @wrong or for @right. */
  const char *text;
  const char *wrong;
  const char *right;
  /* The project file, where @ stands for the same; or NULL. */
  const char *project;
  /* NULL for "case.inlay". */
  const char *name;
  /* How many times over @wrong stands, where once is not enough. */
  guint repeats;
} CodeCase;

/* Ends with a row whose code is NULL. The files that write_code_case_assets() makes stand beside.
 */
extern const CodeCase code_cases[];

void write_code_case_assets (void);
