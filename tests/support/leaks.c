/* Linked into every test under AddressSanitizer, to excuse what GLib's test runner abandons.
 * app/quark-leaks.c says why a suppression cannot. */
#include <glib.h>
#include <sanitizer/lsan_interface.h>
#include <stdio.h>

/* With G_TEST_OPTION_ISOLATE_DIRS, the next case replaces these without freeing them. */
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
