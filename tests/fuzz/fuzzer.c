/* libFuzzer's entry points. `run`, beside this file, sets up the environment. */
#include "tests/fuzz/targets.h"

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);
gsize LLVMFuzzerCustomMutator (guint8 *data, gsize size, gsize room, guint seed);
gsize LLVMFuzzerMutate (guint8 *data, gsize size, gsize room);

typedef struct {
  gsize start;
  gsize length;
} Span;

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (GBytes) contents = g_bytes_new (data, size);
  const FuzzTarget *target = fuzz_targets;

  while (g_strcmp0 (target->name, g_getenv ("INLAY_FUZZ_TARGET")) != 0)
    if ((++target)->name == NULL)
      g_error ("INLAY_FUZZ_TARGET names no target");
  fuzz_target_run (target, g_getenv ("INLAY_FUZZ_FOLDER"), contents);
  return 0;
}

static gboolean
is_in_word (guint8 byte)
{
  return g_ascii_isalnum (byte) || byte == '_' || byte == '.' || byte == '-';
}

/* The first name or number that ends after a random place. It may be empty. */
static Span
choose_word (const guint8 *data, gsize size, GRand *random)
{
  Span word = { g_rand_int_range (random, 0, (gint32) size + 1), 0 };

  while (word.start < size && !is_in_word (data[word.start]))
    word.start++;
  while (word.start > 0 && is_in_word (data[word.start - 1]))
    word.start--;
  while (word.start + word.length < size && is_in_word (data[word.start + word.length]))
    word.length++;
  return word;
}

/* Changed bytes seldom get past a parser, so most mutations swap a whole word: a number for an odd
 * value, and a name for another of the input's. */
gsize
LLVMFuzzerCustomMutator (guint8 *data, gsize size, gsize room, guint seed)
{
  static const char *const values[] = { "0",    "-1",    "1",     "0.5", "65536", "4294967296",
                                        "3e38", "-3e38", "1e-40", "NaN", "1e999", "null",
                                        "true", "[]",    "{}",    "\"\"" };
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  const Span old = choose_word (data, size, random), other = choose_word (data, size, random);

  if (old.length == 0 || g_rand_int_range (random, 0, 4) == 0)
    return LLVMFuzzerMutate (data, size, room);

  g_autofree char *word =
      g_ascii_isalpha (data[old.start])
          ? g_strndup ((const char *) data + other.start, other.length)
          : g_strdup (values[g_rand_int_range (random, 0, G_N_ELEMENTS (values))]);
  const gsize length = strlen (word), end = old.start + old.length;

  if (size - old.length + length > room)
    return LLVMFuzzerMutate (data, size, room);
  memmove (data + old.start + length, data + end, size - end);
  memcpy (data + old.start, word, length * sizeof *word);
  return size - old.length + length;
}
