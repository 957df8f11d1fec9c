/* Linked into the command line and every test under AddressSanitizer.
 *
 * GLib 2.74 abandons some memory on purpose. It has no frame pointers, so a suppression could not
 * tell that from a leak of ours without the slow unwinder, which makes tests many times slower.
 * This excuses just those blocks. */
#include <glib.h>
#include <sanitizer/lsan_interface.h>

/* The table of interned strings is replaced by one with this many more entries when it is full. */
#define QUARK_BLOCK 2048

void __sanitizer_malloc_hook (const void *block, size_t size);

/* Called for every allocation. One is a new table if the old one is exactly full, and it has the
 * size of the next. */
void
__sanitizer_malloc_hook (const void *block, size_t size)
{
  size_t n_old_entries;

  if (size == 0 || size % (QUARK_BLOCK * sizeof (char *)) != 0)
    return;
  n_old_entries = size / sizeof (char *) - QUARK_BLOCK;
  if (g_quark_to_string (MAX (n_old_entries, 1)) == NULL &&
      (n_old_entries == 0 || g_quark_to_string (n_old_entries - 1) != NULL))
    __lsan_ignore_object (block);
}
