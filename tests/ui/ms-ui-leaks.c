#include "ms-ui-leaks.h"

void __lsan_disable(void) __attribute__((weak));
void __lsan_enable(void) __attribute__((weak));
void __lsan_do_leak_check(void) __attribute__((weak));
const char *__asan_default_options(void);

/* tests/leaks.supp names the functions in which GTK and GIO leak. Those libraries have no frame
 * pointers, so only the slow unwinder sees such a name; a short stack keeps that bearable. */
const char *__asan_default_options(void) {
  return "fast_unwind_on_malloc=0:malloc_context_size=14";
}

/* GLib abandons its first table of quarks when that fills up, as it does once a file chooser opens.
 * The table is made while the library loads, and no suppression can tell it from our own g_new().
 */
static void ignore_loading(void) {
  if (__lsan_disable)
    __lsan_disable();
}

__attribute__((used,
               section(".preinit_array"))) static void (*const at_start)(void) = ignore_loading;

void ms_ui_leaks_begin(void) {
  if (__lsan_enable)
    __lsan_enable();
}

void ms_ui_leaks_end(void) {
  if (__lsan_do_leak_check)
    __lsan_do_leak_check();
}
