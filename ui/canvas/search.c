#include "ui/canvas/search.h"

#include <glib/gi18n-lib.h>

/* How well one word of a query matches, from worst to best. */
typedef enum {
  MATCH_NONE,
  MATCH_INSIDE_NAME,
  MATCH_KEYWORD_START,
  MATCH_KEYWORD,
  MATCH_FIRST_KEYWORD,
  MATCH_LATER_WORD,
  MATCH_FIRST_WORD,
  MATCH_WHOLE_NAME,
} Match;

typedef struct {
  gconstpointer item;
  guint score;
} Result;

gboolean
canvas_output_suits (InlayDataType output, InlayDataType input)
{
  return output == input || (output == INLAY_DATA_SHAPE && input == INLAY_DATA_FLOAT);
}

/* 0 if it cannot take @end, 1 by converting, 2 as it is. */
static guint
rate_port (InlayDataType port, const CanvasLooseEnd *end)
{
  InlayDataType from = end->is_output ? end->type : port;
  InlayDataType to = end->is_output ? port : end->type;

  /* A new node's numeric inputs are single numbers, and so is what it makes of them. */
  if (!inlay_data_type_converts (from == INLAY_DATA_NUMERIC ? INLAY_DATA_FLOAT : from, to))
    return 0;
  if (end->is_output)
    return port == end->type || port == INLAY_DATA_NUMERIC ? 2 : 1;
  return canvas_output_suits (port, end->type) ? 2 : 1;
}

static guint
rate_type (const InlayNodeType *type, const CanvasLooseEnd *end, const char **port)
{
  guint best = 0;

  for (guint i = 0; i < (end->is_output ? type->n_inputs : type->n_outputs); i++) {
    guint rating = rate_port (end->is_output ? type->inputs[i].type : type->outputs[i].type, end);

    if (rating > best && (!end->is_output || inlay_input_takes_links (&type->inputs[i]))) {
      best = rating;
      *port = end->is_output ? type->inputs[i].name : type->outputs[i].name;
    }
  }
  return best;
}

const char *
canvas_search_choose_port (const InlayNodeType *type, const CanvasLooseEnd *end)
{
  const char *port = NULL;

  rate_type (type, end, &port);
  return port;
}

static GStrv
split_words (const char *text)
{
  g_autofree char *plain = g_str_to_ascii (text ? text : "", "C");

  /* Scripts that have no ASCII form are compared as they are. */
  return g_str_tokenize_and_fold (text && strchr (plain, '?') ? text : plain, NULL, NULL);
}

static Match
match_name (const char *word, const char *name)
{
  g_auto (GStrv) words = split_words (name);
  Match best = MATCH_NONE;

  for (guint i = 0; words[i]; i++) {
    if (i == 0 && !words[1] && g_str_equal (words[i], word))
      return MATCH_WHOLE_NAME;
    if (g_str_has_prefix (words[i], word))
      return i == 0 ? MATCH_FIRST_WORD : MATCH_LATER_WORD;
    if (strstr (words[i], word))
      best = MATCH_INSIDE_NAME;
  }
  return best;
}

static Match
match_keywords (const char *word, const char *keywords)
{
  g_auto (GStrv) words = split_words (keywords);

  if (g_strv_contains ((const char *const *) words, word))
    return g_str_equal (words[0], word) ? MATCH_FIRST_KEYWORD : MATCH_KEYWORD;
  for (guint i = 0; words[i]; i++)
    if (g_str_has_prefix (words[i], word))
      return MATCH_KEYWORD_START;
  return MATCH_NONE;
}

static Match
match_word (const char *word, const InlayNodeType *type)
{
  const Match matches[] = {
    match_name (word, type->name),
    match_name (word, _ (type->label)),
    match_keywords (word, type->keywords),
    match_keywords (word, type->keywords ? _ (type->keywords) : NULL),
  };
  Match best = MATCH_NONE;

  for (guint i = 0; i < G_N_ELEMENTS (matches); i++)
    best = MAX (best, matches[i]);
  return best;
}

/* 0 leaves the type out. The text decides the order, and the fit of the wire breaks ties. */
static guint
score_type (const InlayNodeType *type, GStrv words, const CanvasLooseEnd *end)
{
  const char *port;
  guint score = end ? rate_type (type, end, &port) : 1;

  for (guint i = 0; words[i] && score > 0; i++) {
    Match match = match_word (words[i], type);

    score = match == MATCH_NONE ? 0 : score + 2 * match;
  }
  return score;
}

static int
compare_results (gconstpointer a, gconstpointer b)
{
  return (int) ((const Result *) b)->score - (int) ((const Result *) a)->score;
}

GPtrArray *
canvas_search_types (const InlayRegistry *registry, const char *query, const CanvasLooseEnd *end)
{
  g_auto (GStrv) words = split_words (query);
  g_autoptr (GArray) results = g_array_new (FALSE, FALSE, sizeof (Result));
  GPtrArray *types = g_ptr_array_new ();

  for (guint i = 0; i < registry->n_types; i++) {
    Result result = { registry->types[i], score_type (registry->types[i], words, end) };

    if (result.score > 0)
      g_array_append_val (results, result);
  }

  /* The sort is stable, so equals stay in the registry's order. */
  g_array_sort (results, compare_results);
  for (guint i = 0; i < results->len; i++)
    g_ptr_array_add (types, (gpointer) g_array_index (results, Result, i).item);
  return types;
}

GArray *
canvas_search_choices (const GArray *choices, const char *query)
{
  g_auto (GStrv) words = split_words (query);
  g_autoptr (GArray) results = g_array_new (FALSE, FALSE, sizeof (Result));
  GArray *matches = g_array_new (FALSE, FALSE, sizeof (CanvasChoice));

  for (guint i = 0; i < choices->len; i++) {
    const CanvasChoice *choice = &g_array_index (choices, CanvasChoice, i);
    Result result = { choice, 1 };

    for (guint j = 0; words[j] && result.score > 0; j++) {
      Match match = choice->is_new_node ? match_word (words[j], choice->type)
                                        : match_name (words[j], choice->label)
                                              ?: match_keywords (words[j], choice->detail);

      result.score = match == MATCH_NONE ? 0 : result.score + match;
    }
    if (result.score > 0)
      g_array_append_val (results, result);
  }

  g_array_sort (results, compare_results);
  for (guint i = 0; i < results->len; i++)
    g_array_append_vals (matches, g_array_index (results, Result, i).item, 1);
  return matches;
}
