/* Linked into every test under AddressSanitizer.
 *
 * With G_TEST_OPTION_ISOLATE_DIRS, GLib 2.74 abandons each case's folder names on purpose. It has
 * no frame pointers, so a suppression could not tell them from a leak of ours without the slow
 * unwinder, which makes compiling a shader many times slower. This excuses just those strings. */
#include <glib.h>
#include <sanitizer/lsan_interface.h>
#include <stdio.h>

static void
excuse_folder_names (void)
{
  const void *names[] = {
    g_get_home_dir (),         g_get_user_cache_dir (),     g_get_user_config_dir (),
    g_get_user_data_dir (),    g_get_user_state_dir (),     g_get_user_runtime_dir (),
    g_get_system_data_dirs (), g_get_system_config_dirs (),
  };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    __lsan_ignore_object (names[i]);
}

/* Printing a case's result is the only thing that GLib lets us see between one case and the next.
 */
static void
print_and_excuse (const char *text)
{
  if (g_str_has_prefix (text, "ok"))
    excuse_folder_names ();
  fputs (text, stdout);
  fflush (stdout);
}

__attribute__ ((constructor)) static void
watch_cases (void)
{
  g_set_print_handler (print_and_excuse);
}
