#include "window/ms-application.h"

#include "base/ms-error.h"
#include "base/ms-file.h"
#include "model/ms-signals.h"
#include "ms-config.h"
#include "widgets/ms-style.h"
#include "window/ms-window.h"
#include "window/preferences/ms-settings.h"
#include "clang/ms-clang-flags.h"

#include <glib/gi18n-lib.h>

/* What the command line asks for. Owns its members. */
typedef struct {
  char **files;
  char *function;
  char *pass;
  char *compared;
  int step;
  int timeout;
  char *triple;
  char *cpu;
  char *features;
  char *llc;
  char *clang;
  char **cflags;
  char **clang_args; /* Their words. */
  char *compile_commands;
  char *table;
  char *git_range;
  char *repository;
  gboolean version;
  GBytes *input; /* Standard input, if the file is "-". */
} Request;

struct _MsApplication {
  AdwApplication parent_instance;
  GSettings *settings;
  Request request;
};

G_DEFINE_FINAL_TYPE(MsApplication, ms_application, ADW_TYPE_APPLICATION)

/* The canvas paints with cairo, so OpenGL would add little but the time and memory that it takes to
 * start. GTK before 4.12 starts it even when nothing uses it. A user's own GSK_RENDERER wins. */
static void prefer_cairo(void) {
  if (g_getenv("GSK_RENDERER"))
    return;
  g_setenv("GSK_RENDERER", "cairo", FALSE);
  if (gtk_check_version(4, 12, 0) != NULL)
    g_setenv("GDK_DEBUG", "gl-disable", FALSE);
}

MsApplication *ms_application_new(void) {
  prefer_cairo();
  return g_object_new(MS_TYPE_APPLICATION, "application-id", MS_APP_ID, "flags",
                      G_APPLICATION_NON_UNIQUE, "resource-base-path", MS_RESOURCES, NULL);
}

GSettings *ms_application_get_settings(MsApplication *self) {
  return self->settings;
}

static gboolean ms_application_local_command_line(GApplication *application, char ***arguments,
                                                  int *status) {
  ms_clang_flags_respell(*arguments);
  return G_APPLICATION_CLASS(ms_application_parent_class)
      ->local_command_line(application, arguments, status);
}

static int ms_application_handle_local_options(GApplication *application, GVariantDict *options) {
  Request *request = &MS_APPLICATION(application)->request;
  if (request->version) {
    g_print("mirscope %s\n", MS_VERSION);
    return 0;
  }
  g_autoptr(GError) error = NULL;
  const char *table = request->table ? request->table : g_getenv("MIRSCOPE_TABLE");
  if (table && *table)
    ms_arch_load_table(table, &error);
  if (!error && request->cflags)
    request->clang_args = ms_clang_flags_split((const char *const *)request->cflags, &error);
  if (!error && request->files && g_str_equal(request->files[0], "-"))
    request->input = ms_file_read("-", &error);
  if (!error)
    return -1;
  g_autofree char *message = ms_error_format(error);
  g_printerr("mirscope: %s\n", message);
  return 2;
}

static void open_request(const Request *request, MsWindow *window) {
  MsDocument *document = ms_window_get_document(window);
  if (request->input)
    ms_window_open_text(window, _("Standard Input"), request->input);
  else
    ms_window_open_files(window, (const char *const *)request->files);

  MsSourceOptions options = {{request->triple, request->cpu, request->features},
                             .llc = request->llc,
                             .clang = request->clang,
                             .clang_args = (const char *const *)request->clang_args,
                             .compile_commands = request->compile_commands,
                             .silence_seconds = (uint32_t)MAX(request->timeout, 0)};
  if (request->triple || request->cpu || request->features || request->llc || request->clang ||
      request->clang_args || request->compile_commands || request->timeout > 0)
    ms_document_reopen(document, &options);
  if (request->function || request->pass || request->step > 0)
    ms_document_go_to(document, &(MsAddress){.function = request->function,
                                             .pass = request->pass,
                                             .compared = request->compared,
                                             .step = request->step > 0 ? (uint32_t)request->step - 1
                                                                       : MS_NO_STEP});
}

/* The file starts to load before the window is drawn. */
static void ms_application_activate(GApplication *application) {
  const Request *request = &MS_APPLICATION(application)->request;
  MsWindow *window = ms_window_new(GTK_APPLICATION(application));
  if (request->git_range || (request->repository && request->files && !request->input))
    g_action_group_activate_action(G_ACTION_GROUP(window), "review-given",
                                   g_variant_new("(^ay^ay^ay)", request->git_range ?: "",
                                                 request->files ? request->files[0] : "",
                                                 request->repository ?: ""));
  else if (request->files)
    open_request(request, window);
  gtk_window_present(GTK_WINDOW(window));
}

static void apply_style(MsApplication *self) {
  static const AdwColorScheme schemes[] = {ADW_COLOR_SCHEME_DEFAULT, ADW_COLOR_SCHEME_FORCE_LIGHT,
                                           ADW_COLOR_SCHEME_FORCE_DARK};
  adw_style_manager_set_color_scheme(adw_style_manager_get_default(),
                                     schemes[g_settings_get_enum(self->settings, "style")]);
}

static void ms_application_startup(GApplication *application) {
  MsApplication *self = MS_APPLICATION(application);
  G_APPLICATION_CLASS(ms_application_parent_class)->startup(application);
  self->settings = ms_settings_new();
  ms_listen(self->settings, "changed::style", apply_style, self);
  apply_style(self);
  ms_style_install();
  gtk_window_set_default_icon_name(MS_APP_ID);
}

static void ms_application_finalize(GObject *object) {
  MsApplication *self = MS_APPLICATION(object);
  Request *request = &self->request;
  char *strings[] = {request->function,  request->pass,
                     request->compared,  request->triple,
                     request->cpu,       request->features,
                     request->llc,       request->table,
                     request->clang,     request->compile_commands,
                     request->git_range, request->repository};
  for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
    g_free(strings[i]);
  g_strfreev(request->files);
  g_strfreev(request->cflags);
  g_strfreev(request->clang_args);
  g_clear_pointer(&request->input, g_bytes_unref);
  g_clear_object(&self->settings);
  G_OBJECT_CLASS(ms_application_parent_class)->finalize(object);
}

static void ms_application_class_init(MsApplicationClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = ms_application_finalize;
  G_APPLICATION_CLASS(klass)->local_command_line = ms_application_local_command_line;
  G_APPLICATION_CLASS(klass)->handle_local_options = ms_application_handle_local_options;
  G_APPLICATION_CLASS(klass)->startup = ms_application_startup;
  G_APPLICATION_CLASS(klass)->activate = ms_application_activate;
}

static void ms_application_init(MsApplication *self) {
  Request *request = &self->request;
  const GOptionEntry options[] = {
      {"function", 'f', 0, G_OPTION_ARG_STRING, &request->function, _("Start on this function"),
       _("NAME")},
      {"pass", 'p', 0, G_OPTION_ARG_STRING, &request->pass, _("Start on this pass"),
       _("PASS[@REVISION]")},
      {"compare", 0, 0, G_OPTION_ARG_STRING, &request->compared,
       _("Put this revision of the pass beside it"), _("REVISION")},
      {"step", 0, 0, G_OPTION_ARG_INT, &request->step, _("Start on this step, counted from 1"),
       "N"},
      {"mtriple", 0, 0, G_OPTION_ARG_STRING, &request->triple, _("The target’s triple"),
       _("TRIPLE")},
      {"mcpu", 0, 0, G_OPTION_ARG_STRING, &request->cpu, _("The target’s processor"), _("NAME")},
      {"mattr", 0, 0, G_OPTION_ARG_STRING, &request->features, _("The target’s features"),
       _("LIST")},
      {"llc", 0, 0, G_OPTION_ARG_FILENAME, &request->llc, _("The llc to run"), _("PATH")},
      {"clang", 0, 0, G_OPTION_ARG_FILENAME, &request->clang,
       _("The clang to run on C, C++, OpenCL and HIP"), _("PATH")},
      {"cflags", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (void *)&request->cflags,
       _("Flags for clang; -D, -U, -I and -O may also stand alone"), _("FLAGS")},
      {"compile-commands", 0, 0, G_OPTION_ARG_FILENAME, &request->compile_commands,
       _("The compile_commands.json to take flags from; empty for none"), _("PATH")},
      {"timeout", 0, 0, G_OPTION_ARG_INT, &request->timeout,
       _("Stop llc once it has printed nothing for this long"), _("SECONDS")},
      {"git", 0, 0, G_OPTION_ARG_FILENAME, &request->git_range,
       _("Review these commits, or with one revision the working tree"), "A..B"},
      {"repo", 0, 0, G_OPTION_ARG_FILENAME, &request->repository,
       _("The checkout that the patch or the commits belong to"), _("DIR")},
      {"table", 0, 0, G_OPTION_ARG_FILENAME, &request->table, _("Use this table of opcodes"),
       _("FILE")},
      {"version", 0, 0, G_OPTION_ARG_NONE, &request->version, _("Print the version"), NULL},
      {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (void *)&request->files, NULL,
       _("[FILE…]")},
      G_OPTION_ENTRY_NULL,
  };
  g_application_add_main_option_entries(G_APPLICATION(self), options);
  g_application_set_option_context_summary(
      G_APPLICATION(self), _("Shows what a pass did to a machine function, why, and whether it was "
                             "right."));
}
