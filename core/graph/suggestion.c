#include "core/graph/suggestion.h"

#include <glib/gi18n-lib.h>

/* Longer words, in bytes, are not compared. */
#define MAX_WORD 63
#define MAX_NAMED_IN_LOOP 12
#define MAX_LISTED 20

/* How many bytes must be added, dropped, changed or swapped with a neighbour. Case is ignored. */
static guint
edit_distance (const char *a, gsize a_length, const char *b, gsize b_length)
{
  guint8 cost[MAX_WORD + 1][MAX_WORD + 1];

  for (gsize i = 0; i <= a_length; i++) {
    for (gsize j = 0; j <= b_length; j++) {
      guint best = MAX (i, j);

      if (i > 0 && j > 0) {
        best = cost[i - 1][j - 1] + (g_ascii_tolower (a[i - 1]) != g_ascii_tolower (b[j - 1]));
        best = MIN (best, MIN (cost[i - 1][j], cost[i][j - 1]) + 1U);
      }
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        best = MIN (best, cost[i - 2][j - 2] + 1U);
      cost[i][j] = best;
    }
  }
  return cost[a_length][b_length];
}

static const char *
find_nearest (const char *word, const char *const *names)
{
  gsize length = strlen (word);
  /* About one slip in three letters still leaves a word that can be recognised. */
  guint too_far = (length + 1) / 3 + 1;
  const char *nearest = NULL;

  for (guint i = 0; length <= MAX_WORD && names[i] != NULL; i++) {
    gsize name_length = strlen (names[i]);
    guint distance;

    if (name_length > MAX_WORD || MAX (length, name_length) - MIN (length, name_length) >= too_far)
      continue;

    distance = edit_distance (word, length, names[i], name_length);
    if (distance < too_far) {
      too_far = distance;
      nearest = names[i];
    }
  }
  return nearest;
}

char *
inlay_list_names (const char *const *names)
{
  GString *list = g_string_new (NULL);

  for (guint i = 0; names[i] != NULL; i++) {
    if (i > 0)
      g_string_append (list, ", ");
    if (i == MAX_LISTED) {
      g_string_append (list, "…");
      break;
    }
    g_string_append_printf (list, _ ("“%s”"), names[i]);
  }
  return g_string_free (list, FALSE);
}

char *
inlay_suggest_or (const char *word, const char *const *names, const char *otherwise)
{
  const char *nearest = names != NULL ? find_nearest (word, names) : NULL;

  return nearest != NULL ? g_strdup_printf (_ ("Did you mean “%s”?"), nearest)
                         : g_strdup (otherwise);
}

char *
inlay_suggest (const char *word, const char *const *names)
{
  g_autofree char *list = inlay_list_names (names);
  g_autofree char *choose = g_strdup_printf (_ ("Choose from %s."), list);

  return inlay_suggest_or (word, names, choose);
}

char *
inlay_name_loop (guint length, char *(*name_member) (guint index, gconstpointer data),
                 gconstpointer data)
{
  GString *loop = g_string_new (NULL);

  for (guint step = 0; step <= length; step++) {
    if (length > MAX_NAMED_IN_LOOP && step == MAX_NAMED_IN_LOOP / 2) {
      g_string_append (loop, " → …");
      step = length - MAX_NAMED_IN_LOOP / 2;
    }

    g_autofree char *name = name_member (step < length ? step : 0, data);

    g_string_append_printf (loop, "%s%s", step > 0 ? " → " : "", name);
  }
  return g_string_free (loop, FALSE);
}
