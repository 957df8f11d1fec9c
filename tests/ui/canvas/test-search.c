#include "tests/ui/canvas/fixture.h"
#include "ui/canvas/search.h"

static void
assert_finds (const char *query, const CanvasLooseEnd *end, const char *expected)
{
  g_autoptr (GPtrArray) types = canvas_search_types (fixture_get_registry (), query, end);
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < types->len; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? " " : "",
                            ((const InlayNodeType *) types->pdata[i])->name);
  g_assert_cmpstr (names->str, ==, expected);
}

static void
test_ranking (void)
{
  assert_finds ("", NULL, "material decal matte planar_space image mix");
  assert_finds ("mix", NULL, "mix decal");
  assert_finds ("ma", NULL, "material matte image");
  assert_finds ("p", NULL, "planar_space matte");
  assert_finds ("stick", NULL, "decal");
  assert_finds ("nothing", NULL, "");
}

static void
test_as_users_type (void)
{
  assert_finds ("  MATTE ", NULL, "matte");
  assert_finds ("planar_space", NULL, "planar_space");
  assert_finds ("proj plan", NULL, "planar_space");
  assert_finds ("decor", NULL, "image");
  assert_finds ("Décal", NULL, "decal");
  assert_finds ("画像", NULL, "");
}

static void
test_filtered_by_wire (void)
{
  CanvasLooseEnd reflectance = { .is_output = TRUE, .type = INLAY_DATA_REFLECTANCE };
  CanvasLooseEnd color = { .is_output = TRUE, .type = INLAY_DATA_COLOR };
  CanvasLooseEnd wants_float = { .type = INLAY_DATA_FLOAT };
  CanvasLooseEnd wants_space = { .type = INLAY_DATA_SPACE };
  const InlayRegistry *registry = fixture_get_registry ();

  assert_finds ("", &reflectance, "material decal");
  assert_finds ("mix", &reflectance, "decal");
  assert_finds ("", &wants_space, "planar_space");
  assert_finds ("", &wants_float, "image mix");
  assert_finds ("", &color, "material decal matte mix planar_space");

  g_assert_cmpstr (
      canvas_search_choose_port (inlay_registry_find (registry, "image"), &wants_float), ==,
      "alpha");
  g_assert_cmpstr (canvas_search_choose_port (inlay_registry_find (registry, "material"), &color),
                   ==, "color");
  g_assert_null (canvas_search_choose_port (inlay_registry_find (registry, "image"), &color));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/canvas/search/ranking", test_ranking);
  g_test_add_func ("/canvas/search/as-users-type", test_as_users_type);
  g_test_add_func ("/canvas/search/filtered-by-wire", test_filtered_by_wire);
  return g_test_run ();
}
