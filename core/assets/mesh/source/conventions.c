#include "core/assets/mesh/source/conventions.h"

#include <math.h>

struct PartNames {
  /* From a name to the last number that was put after it. */
  GHashTable *taken;
};

PartNames *
part_names_new (void)
{
  PartNames *self = g_new (PartNames, 1);

  self->taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  return self;
}

void
part_names_free (PartNames *self)
{
  g_hash_table_unref (self->taken);
  g_free (self);
}

const char *
part_names_take (PartNames *self, const char *name)
{
  g_autofree char *stem = g_utf8_make_valid (name, -1);
  guint *last = g_hash_table_lookup (self->taken, stem);
  char *unique = g_strdup (stem);

  while (last != NULL && g_hash_table_contains (self->taken, unique)) {
    g_free (unique);
    unique = g_strdup_printf ("%s #%u", stem, ++*last);
  }
  g_hash_table_insert (self->taken, unique, g_memdup2 (&(guint){ 1 }, sizeof (guint)));
  return unique;
}

/* That lobe has alpha² = 2 / (exponent + 2), and alpha is roughness². */
float
roughness_from_exponent (float exponent)
{
  return powf (2 / (fmaxf (exponent, 0) + 2), 0.25f);
}

gsize
measure_byte_order_mark (const char *text, gsize size)
{
  return size >= 3 && memcmp (text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

guint
parse_numbers (const char *text, double *numbers, guint count)
{
  g_autofree char *copy = g_strdelimit (g_strdup (text), ",", '.');
  char *at = copy;

  for (guint i = 0; i < count; i++) {
    char *end;
    const double number = g_ascii_strtod (at, &end);

    if (end == at || (*end != '\0' && !g_ascii_isspace (*end)) || !isfinite ((float) number))
      return i;
    numbers[i] = number;
    at = end;
  }
  return count;
}
