/* The gallery's kernel in source. It is there to be edited, so it opens as a file of the user's,
 * and it is offered only where it can be compiled. */
#include "base/ms-file.h"
#include "llc/ms-llc-find.h"
#include "model/ms-job.h"
#include "widgets/ms-style.h"
#include "window/ms-features.h"
#include "window/ms-window-private.h"

#include <glib/gi18n-lib.h>

#define NAME "gemm.cl"
#define TITLE N_("Why Does This Kernel Spill?")

typedef struct {
  MsWindow *window;
  GtkWidget *tile;
  GCancellable *searching;
} ExampleProgram;

/* A copy that is there already may hold the user's edits. */
static char *provide_file(GError **error) {
  g_autofree char *folder = g_build_filename(g_get_user_data_dir(), "mirscope", "examples", NULL);
  g_autofree char *path = g_build_filename(folder, NAME, NULL);
  g_autoptr(GBytes) text =
      g_resources_lookup_data(MS_RESOURCES "/examples/" NAME, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  bool is_there =
      g_file_test(path, G_FILE_TEST_EXISTS) ||
      ((g_mkdir_with_parents(folder, 0700) == 0 || ms_file_fail(folder, error)) &&
       ms_file_write(path, g_bytes_get_data(text, NULL), g_bytes_get_size(text), error));
  return is_there ? g_steal_pointer(&path) : NULL;
}

static void open_program(ExampleProgram *self) {
  g_autoptr(GError) error = NULL;
  g_autofree char *path = provide_file(&error);
  if (!path) {
    ms_window_alert(self->window, _("Cannot Open the Example"), error);
    return;
  }
  ms_window_open_files(self->window, (const char *const[]){path, NULL});
  ms_banner_show(
      self->window->example_banner,
      &(MsBannerText){.title = _(TITLE),
                      .text = _("Go to Peak finds the line to blame. Then press F4, set TILE to 8 "
                                "and save, to see what the edit changes."),
                      .closable = true});
}

/* Looking for the tools, which the preferences may name. */

typedef struct {
  char *llc;
  char *clang;
  bool is_found;
} Search;

static void search_work(void *data, GCancellable *cancellable) {
  Search *search = data;
  g_autoptr(MsLlc) llc = ms_llc_find(*search->llc ? search->llc : NULL, NULL);
  g_autoptr(MsLlc) clang =
      llc ? ms_llc_find_tool(MS_TOOL_CLANG, *search->clang ? search->clang : NULL, llc, NULL)
          : NULL;
  search->is_found = clang != NULL;
}

static void search_done(void *owner, void *data) {
  gtk_widget_set_visible(((ExampleProgram *)owner)->tile, ((Search *)data)->is_found);
}

static void search_free(void *data) {
  g_autofree Search *search = data;
  g_free(search->llc);
  g_free(search->clang);
}

static void look_for_tools(ExampleProgram *self) {
  static const MsJobType type = {search_work, search_done, search_free};
  GSettings *settings = ms_window_get_settings(self->window);
  Search search = {.llc = g_settings_get_string(settings, "llc"),
                   .clang = g_settings_get_string(settings, "clang")};
  ms_job_start(&self->searching, &type, self, g_memdup2(&search, sizeof search));
}

static void release(void *data) {
  g_autofree ExampleProgram *self = data;
  ms_job_cancel(&self->searching);
}

void ms_example_program_attach(MsWindow *window) {
  ExampleProgram *self = g_new0(ExampleProgram, 1);
  self->window = window;
  self->tile = ms_welcome_add_first_example(
      window->welcome, _(TITLE),
      _("A matrix product in OpenCL, compiled by your clang: source, LLVM IR, MIR and assembly."));
  gtk_widget_set_visible(self->tile, FALSE);
  GSettings *settings = ms_window_get_settings(window);
  ms_window_keep(window, self, release);
  ms_window_listen(window, self->tile, "clicked", G_CALLBACK(open_program), self);
  ms_window_listen(window, window->welcome, "map", G_CALLBACK(look_for_tools), self);
  ms_window_listen(window, settings, "changed::llc", G_CALLBACK(look_for_tools), self);
  ms_window_listen(window, settings, "changed::clang", G_CALLBACK(look_for_tools), self);
}
