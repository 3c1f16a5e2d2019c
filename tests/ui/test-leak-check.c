/* The window's leak check finds leaks of ours, also in what GTK, GIO and cairo allocate for us. */
#include "ms-ui-leaks.h"

#include <gtk/gtk.h>

enum {
  N_LEAKS = 100 /* A pointer to the last few may linger on the stack. */
};

static void *new_file(void) {
  return g_file_new_for_path("/leaked");
}

static void *new_filter(void) {
  return gtk_file_filter_new();
}

static void *new_surface(void) {
  return cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 1, 1);
}

static void *nothing(void) {
  g_object_unref(new_file());
  return NULL;
}

static void test_leak(const void *make) {
  if (g_test_subprocess()) {
    for (int i = 0; i < N_LEAKS; i++)
      ((void *(*)(void))make)();
    return;
  }
  g_test_trap_subprocess(NULL, 0, 0);
  if (make == (const void *)nothing) {
    g_test_trap_assert_passed();
    return;
  }
  g_test_trap_assert_failed();
  g_test_trap_assert_stderr("*LeakSanitizer: detected memory leaks*");
}

int main(int argc, char **argv) {
  ms_ui_leaks_begin();
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/leak-check/nothing", (const void *)nothing, test_leak);
  g_test_add_data_func("/leak-check/gio", (const void *)new_file, test_leak);
  g_test_add_data_func("/leak-check/gtk", (const void *)new_filter, test_leak);
  g_test_add_data_func("/leak-check/cairo", (const void *)new_surface, test_leak);
  return g_test_run();
}
