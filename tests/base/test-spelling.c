#include "base/ms-spelling.h"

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
    MsSpelling spelling = {.typed = rows[i][0]};
    for (size_t k = 0; k < G_N_ELEMENTS(names); k++)
      ms_spelling_offer(&spelling, names[k]);
    g_assert_cmpstr(spelling.meant, ==, rows[i][1]);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/spelling/meant", test_meant);
  return g_test_run();
}
