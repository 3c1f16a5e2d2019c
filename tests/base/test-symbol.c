#include "base/ms-symbol.h"

#include <glib.h>

#define PUSH_BACK "_ZNSt6vectorIiSaIiEE9push_backERKi"

static void test_shortened(void) {
  static const char *const rows[][2] = {
      {PUSH_BACK, "std::vector<…>::push_back"},
      {"_ZN12_GLOBAL__N_14Tree6insertEi", "Tree::insert"},
      {"_ZNSolsEi", "std::ostream::operator<<"},
      {"_ZN4core3fmt5write17h0123456789abcdefE", "core::fmt::write"},
      {"_RNvCs1234_5shape4area", "shape::area"},
      {"_ZTV4Tree + 16", "vtable for Tree + 16"},
      {"\"_ZN4Tree4rootE\" + 8", "Tree::root + 8"},
      {"\"_", "\"_"},
      {"main", "main"},
      {"_start", "_start"},
      {"_Z", "_Z"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
    g_autofree char *name = ms_symbol_shorten(rows[i][0]);
    g_assert_cmpstr(name, ==, rows[i][1]);
  }
}

static void test_named(void) {
  g_assert_true(ms_symbol_is_named(PUSH_BACK, PUSH_BACK));
  g_assert_true(ms_symbol_is_named(PUSH_BACK, "push_back"));
  g_assert_true(ms_symbol_is_named(PUSH_BACK, "std::vector::push_back"));
  g_assert_true(ms_symbol_is_named(PUSH_BACK, "std::vector<…>::push_back"));
  g_assert_true(ms_symbol_is_named(
      PUSH_BACK, "std::vector<int, std::allocator<int> >::push_back(int const&)"));
  g_assert_false(ms_symbol_is_named(PUSH_BACK, "back"));
  g_assert_false(ms_symbol_is_named(PUSH_BACK, ""));
  g_assert_false(ms_symbol_is_named("push_back", "back"));
}

/* Each parameter names the one before it twice. */
static void test_doubling_name_is_left_mangled(void) {
  g_autoptr(GString) symbol = g_string_new("_Z1f1pIiiE");
  for (const char *digit = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"; *digit; digit++)
    g_string_append_printf(symbol, "S_IS%c_S%c_E", *digit, *digit);
  g_autofree char *start = g_strndup(symbol->str, 20);
  g_autofree char *short_name = ms_symbol_demangle(start);
  g_assert_cmpstr(short_name, ==, "f(p<int, int>, p<p<int, int>, p<int, int> >)");
  g_assert_null(ms_symbol_demangle(symbol->str));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/symbol/shortened", test_shortened);
  g_test_add_func("/symbol/named", test_named);
  g_test_add_func("/symbol/doubling", test_doubling_name_is_left_mangled);
  return g_test_run();
}
