#include "base/ms-suggestion.h"

#include <glib.h>

static void test_meant(void) {
  static const char *const names[] = {"greedy", "machine-cp", "machine-cse", NULL, "f", "Kernel"};
  static const char *const rows[][2] = {
      {"gredy", "greedy"},
      {"greeedy", "greedy"},
      {"grEedu", "greedy"},
      {"rgeeyd", "greedy"},
      {"machine_cse", "machine-cse"},
      {"machine-cs", "machine-cp"},
      {"kernel", "Kernel"},
      {"F", "f"},
      {"g", NULL},
      {"", NULL},
      {"gree", NULL},
      {"machine-sink", NULL},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
    MsSuggestion suggestion = {.typed = rows[i][0]};
    for (size_t k = 0; k < G_N_ELEMENTS(names); k++)
      ms_suggestion_offer(&suggestion, names[k]);
    g_assert_cmpstr(suggestion.meant, ==, rows[i][1]);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/suggestion/meant", test_meant);
  return g_test_run();
}
