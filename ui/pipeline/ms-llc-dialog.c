#include "pipeline/ms-llc-dialog.h"

#include "llc/ms-llc-find.h"
#include "llc/ms-llc-options.h"
#include "model/ms-job.h"
#include "source/compile/ms-source-llc.h"
#include "window/ms-file-chooser.h"
#include "clang/ms-clang-flags.h"

#include <glib/gi18n-lib.h>

enum {
  TYPING_PAUSE_MS = 150
};

/* llc's option for each row of `scope`. */
static const char *const SCOPES[] = {"run-pass", "passes", "start-before", "start-after"};

struct _MsLlcDialog {
  AdwWindow parent;
  AdwComboRow *program;
  GtkStringList *programs;
  AdwComboRow *run_line;
  GtkStringList *run_lines;
  AdwComboRow *scope;
  GtkEditable *passes;
  GtkEditable *arguments;
  GtkEditable *clang_flags;
  AdwActionRow *function_row;
  GtkSwitch *one_function;
  GtkLabel *command;
  GtkWidget *run;

  MsDocument *document;
  MsSource *source;
  char *function;
  guint pause;
  GCancellable *finding;
  GCancellable *previewing;
};

G_DEFINE_FINAL_TYPE(MsLlcDialog, ms_llc_dialog, ADW_TYPE_WINDOW)

/* What the rows say. */

/* A copy of all that the options point at, for another thread. */
typedef struct {
  MsArena *arena;
  MsSource *source;
  MsSourceOptions options;
  char *command;
  GError *error;
} Choice;

static void free_choice(void *data) {
  Choice *choice = data;
  ms_arena_unref(choice->arena);
  ms_source_unref(choice->source);
  g_free(choice->command);
  g_clear_error(&choice->error);
  g_free(choice);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Choice, free_choice)

static char **read_words(GtkEditable *row, GError **error) {
  return ms_clang_flags_split((const char *const[]){gtk_editable_get_text(row), NULL}, error);
}

static char **read_arguments(MsLlcDialog *self, GError **error) {
  g_auto(GStrv) words = read_words(self->arguments, error);
  if (!words)
    return NULL;
  g_autoptr(GStrvBuilder) out = g_strv_builder_new();
  g_strv_builder_addv(out, (const char **)words);
  g_auto(GStrv) passes =
      g_regex_split_simple("[\\s,]*\\s[\\s,]*", gtk_editable_get_text(self->passes), 0, 0);
  g_autofree char *list = g_strjoinv(",", passes + (passes[0] && !*passes[0]));
  g_autofree char *option =
      g_strdup_printf("-%s=%s", SCOPES[adw_combo_row_get_selected(self->scope)], list);
  if (g_str_has_suffix(option, ","))
    option[strlen(option) - 1] = '\0';
  if (*list)
    g_strv_builder_add(out, option);
  return g_strv_builder_end(out);
}

static Choice *read_choice(MsLlcDialog *self, GError **error) {
  const MsOrigin *origin = ms_document_get_origin(self->document);
  g_auto(GStrv) arguments = read_arguments(self, error);
  g_auto(GStrv) flags = arguments ? read_words(self->clang_flags, error) : NULL;
  if (!flags)
    return NULL;
  MsSourceOptions options = origin ? origin->options : (MsSourceOptions){0};
  options.function = gtk_switch_get_active(self->one_function) ? self->function : NULL;
  options.llc =
      gtk_string_list_get_string(self->programs, adw_combo_row_get_selected(self->program));
  options.llc_args = (const char *const *)arguments;
  options.clang_args = (const char *const *)flags;
  options.run_llc = true;
  MsArena *arena = ms_arena_new();
  return g_memdup2(
      &(Choice){arena, ms_source_ref(self->source), ms_source_options_copy(arena, &options)},
      sizeof(Choice));
}

static void fill_rows(MsLlcDialog *self, const char *const *given) {
  g_auto(GStrv) normalised = ms_llc_options_normalise(given);
  const char *const *words = (const char *const *)normalised;
  MsLlcOptionKinds own_rows = 0;
  gtk_editable_set_text(self->passes, "");
  for (size_t i = 0;
       i < G_N_ELEMENTS(SCOPES) && !own_rows && gtk_widget_get_visible(GTK_WIDGET(self->passes));
       i++) {
    const char *value = ms_run_line_option(words, SCOPES[i]);
    if (!value)
      continue;
    /* -run-pass may be given several times. */
    g_auto(GStrv) passes = ms_llc_options_passes(words);
    g_autofree char *list = g_strjoinv(",", passes);
    adw_combo_row_set_selected(self->scope, i);
    gtk_editable_set_text(self->passes, i == 0 ? list : value);
    own_rows = MS_LLC_OPTION_RUN | MS_LLC_OPTION_START;
  }
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  ms_llc_options_select(builder, words, ~own_rows);
  g_auto(GStrv) rest = g_strv_builder_end(builder);
  g_autofree char *text = ms_llc_options_quote((const char *const *)rest);
  gtk_editable_set_text(self->arguments, text);
}

static void on_run_line(MsLlcDialog *self) {
  guint row = adw_combo_row_get_selected(self->run_line);
  if (self->source)
    fill_rows(self,
              row > 0 ? g_ptr_array_index(ms_source_run_options(self->source), row - 1) : NULL);
}

/* The command. */

static void show_command(MsLlcDialog *self, const char *command, const GError *error) {
  gtk_label_set_text(self->command, error ? error->message : command);
  (error ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(GTK_WIDGET(self->command),
                                                                   "error");
  gtk_widget_set_sensitive(self->run, error == NULL);
}

static void preview(void *data, GCancellable *cancellable) {
  Choice *choice = data;
  choice->command =
      ms_source_preview_command(choice->source, &choice->options, cancellable, &choice->error);
}

static void on_previewed(void *self, void *data) {
  const Choice *choice = data;
  show_command(self, choice->command, choice->error);
}

static void on_pause(void *data) {
  static const MsJobType job = {preview, on_previewed, free_choice};
  MsLlcDialog *self = data;
  self->pause = 0;
  g_autoptr(GError) error = NULL;
  Choice *choice = read_choice(self, &error);
  if (choice)
    ms_job_start(&self->previewing, &job, self, choice);
  else
    show_command(self, NULL, error);
}

static void update_command(MsLlcDialog *self) {
  ms_job_cancel(&self->previewing);
  g_clear_handle_id(&self->pause, g_source_remove);
  if (self->source)
    self->pause = g_timeout_add_once(TYPING_PAUSE_MS, on_pause, self);
}

static void on_copy(MsLlcDialog *self) {
  gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)),
                         gtk_label_get_text(self->command));
}

static void on_run(MsLlcDialog *self) {
  g_autoptr(GError) error = NULL;
  g_autoptr(Choice) choice = read_choice(self, &error);
  if (!choice) {
    show_command(self, NULL, error);
    return;
  }
  const MsOrigin *origin = ms_document_get_origin(self->document);
  const MsSource *shown = ms_document_get_source(self->document);
  if (origin && (!shown || ms_source_has_passes(shown))) {
    ms_document_reopen(self->document, &choice->options);
  } else if (origin) {
    /* The user's place is among the built-in passes, which llc's now replace. */
    ms_document_open(self->document, &(MsOrigin){origin->name, origin->bytes, choice->options});
    ms_document_go_to(self->document, &(MsAddress){.function = self->function, .step = MS_NO_STEP});
  }
  gtk_window_close(GTK_WINDOW(self));
}

/* Programs. */

static guint list_program(MsLlcDialog *self, const char *path) {
  guint row = 0;
  for (const char *listed; (listed = gtk_string_list_get_string(self->programs, row)); row++) {
    if (g_str_equal(listed, path))
      return row;
  }
  gtk_string_list_append(self->programs, path);
  return row;
}

static void find_programs(void *found, GCancellable *cancellable) {
  g_ptr_array_extend_and_steal(found, ms_llc_find_all());
}

static void on_found(void *self, void *data) {
  const GPtrArray *found = data;
  for (guint i = 0; i < found->len; i++) {
    const MsLlc *llc = g_ptr_array_index(found, i);
    if (g_utf8_validate(llc->path, -1, NULL))
      list_program(self, llc->path);
  }
}

static void on_program_chosen(void *data, const char *const *paths) {
  MsLlcDialog *self = data;
  g_autofree char *path = g_filename_display_name(paths[0]);
  adw_combo_row_set_selected(self->program, list_program(self, path));
}

static void on_browse(MsLlcDialog *self) {
  MsFileRequest request = {.title = _("Choose an llc"), .action = GTK_FILE_CHOOSER_ACTION_OPEN};
  ms_choose_files(GTK_WINDOW(self), &request, on_program_chosen, self);
}

/* The widget. */

static void set_up_item(GtkListItemFactory *factory, GtkListItem *item) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                  PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 80, NULL);
  GtkExpression *object = gtk_property_expression_new(GTK_TYPE_LIST_ITEM, NULL, "item");
  gtk_expression_bind(gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, object, "string"), label,
                      "label", item);
  gtk_list_item_set_child(item, label);
}

static void ms_llc_dialog_init(MsLlcDialog *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  /* The stock list cuts its rows to a few words. */
  g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
  g_signal_connect(factory, "setup", G_CALLBACK(set_up_item), NULL);
  AdwComboRow *const rows[] = {self->program, self->run_line, self->scope};
  for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
    adw_combo_row_set_list_factory(rows[i], factory);
}

static void ms_llc_dialog_dispose(GObject *object) {
  MsLlcDialog *self = MS_LLC_DIALOG(object);
  g_clear_pointer(&self->source, ms_source_unref);
  g_clear_handle_id(&self->pause, g_source_remove);
  ms_job_cancel(&self->finding);
  ms_job_cancel(&self->previewing);
  g_clear_object(&self->document);
  g_clear_pointer(&self->function, g_free);
  G_OBJECT_CLASS(ms_llc_dialog_parent_class)->dispose(object);
}

static void ms_llc_dialog_class_init(MsLlcDialogClass *klass) {
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = ms_llc_dialog_dispose;
  gtk_widget_class_set_template_from_resource(widget,
                                              "/org/mirscope/Mirscope/pipeline/ms-llc-dialog.ui");
  gtk_widget_class_bind_template_child(widget, MsLlcDialog, program);
  gtk_widget_class_bind_template_child(widget, MsLlcDialog, programs);
  gtk_widget_class_bind_template_child(widget, MsLlcDialog, run_line);
  gtk_widget_class_bind_template_child(widget, MsLlcDialog, run_lines);
  gtk_widget_class_bind_template_child(widget, MsLlcDialog, scope);
  gtk_widget_class_bind_template_child(widget, MsLlcDialog, passes);
  gtk_widget_class_bind_template_child(widget, MsLlcDialog, arguments);
  gtk_widget_class_bind_template_child(widget, MsLlcDialog, clang_flags);
  gtk_widget_class_bind_template_child(widget, MsLlcDialog, function_row);
  gtk_widget_class_bind_template_child(widget, MsLlcDialog, one_function);
  gtk_widget_class_bind_template_child(widget, MsLlcDialog, command);
  gtk_widget_class_bind_template_child(widget, MsLlcDialog, run);
  gtk_widget_class_bind_template_callback(widget, on_browse);
  gtk_widget_class_bind_template_callback(widget, on_copy);
  gtk_widget_class_bind_template_callback(widget, on_run);
  gtk_widget_class_bind_template_callback(widget, on_run_line);
  gtk_widget_class_bind_template_callback(widget, update_command);
}

static void offer_run_lines(MsLlcDialog *self) {
  const GPtrArray *offered = ms_source_run_options(self->source);
  for (guint i = 0; i < offered->len; i++)
    gtk_string_list_take(self->run_lines, g_strjoinv(" ", g_ptr_array_index(offered, i)));
  gtk_widget_set_visible(GTK_WIDGET(self->run_line), offered->len > 0);
}

static void offer_function(MsLlcDialog *self, const MsSourceOptions *options) {
  size_t function = ms_document_get_function(self->document);
  self->function =
      g_strdup(function != MS_NO_FUNCTION
                   ? ms_source_function_name(ms_document_get_source(self->document), function)
                   : options->function);
  gtk_widget_set_visible(GTK_WIDGET(self->function_row), self->function != NULL);
  adw_action_row_set_subtitle(self->function_row, self->function ? self->function : "");
  gtk_switch_set_active(self->one_function, options->function != NULL);
}

static void offer_clang(MsLlcDialog *self, const MsSourceOptions *options) {
  g_autofree char *flags = options->clang_args ? ms_llc_options_quote(options->clang_args) : NULL;
  gtk_editable_set_text(self->clang_flags, flags ? flags : "");
  gtk_widget_set_visible(GTK_WIDGET(self->clang_flags), true);
  gtk_window_set_title(GTK_WINDOW(self), _("Run clang and llc"));
  gtk_window_set_focus(GTK_WINDOW(self), GTK_WIDGET(self->clang_flags));
}

MsLlcDialog *ms_llc_dialog_new(MsWindow *window) {
  static const MsJobType job = {find_programs, on_found, (GDestroyNotify)g_ptr_array_unref};
  MsLlcDialog *self = g_object_new(MS_TYPE_LLC_DIALOG, "transient-for", window, NULL);
  self->document = g_object_ref(ms_window_get_document(window));
  self->source = ms_source_ref(ms_document_get_latest_source(self->document));
  const MsSourceOptions *options = &ms_document_get_origin(self->document)->options;
  bool is_mir = ms_source_kind(self->source) == MS_SOURCE_MIR;
  gtk_widget_set_visible(GTK_WIDGET(self->passes), is_mir);

  if (options->llc && *options->llc)
    list_program(self, options->llc);
  ms_job_start(&self->finding, &job, self,
               g_ptr_array_new_with_free_func((GDestroyNotify)ms_llc_free));
  offer_run_lines(self);
  offer_function(self, options);
  if (is_mir && !options->run_llc && ms_source_run_options(self->source)->len > 0)
    adw_combo_row_set_selected(self->run_line, 1);
  else
    fill_rows(self, options->llc_args);
  update_command(self);
  gtk_window_set_focus(GTK_WINDOW(self), GTK_WIDGET(is_mir ? self->passes : self->arguments));
  if (ms_source_kind(self->source) == MS_SOURCE_PROGRAM)
    offer_clang(self, options);
  return self;
}
