#include "review/ms-review-dialog.h"

#include "llc/ms-llc-find.h"
#include "llc/ms-llc-options.h"
#include "model/ms-job.h"
#include "patch/ms-patch.h"
#include "widgets/ms-style.h"
#include "window/ms-file-chooser.h"
#include "clang/ms-clang-language.h"

#include <glib/gi18n-lib.h>

struct _MsReviewDialog {
  AdwWindow parent_instance;
  GtkStack *pages;
  GtkEditable *patch;
  GtkEditable *checkout;
  GtkEditable *base;
  GtkEditable *head;
  GtkMenuButton *base_menu;
  GtkMenuButton *head_menu;
  GtkEditable *arguments;
  GtkLabel *inputs;
  GtkLabel *problem;
  GtkSwitch *ignore_flags;
  GtkEditable *browsing; /* The side for which a file is being chosen. */
  MsArena *arena;
  MsReviewRequest request; /* Its strings are in the arena. */
  GCancellable *finding;
  GCancellable *starting;
};

G_DEFINE_FINAL_TYPE(MsReviewDialog, ms_review_dialog, ADW_TYPE_WINDOW)

static bool is_of_patch(MsReviewDialog *self) {
  return g_strcmp0(gtk_stack_get_visible_child_name(self->pages), "patch") == 0;
}

static void update_form(MsReviewDialog *self) {
  if (!self->patch) /* The template is still being built. */
    return;
  uint32_t n_files = g_strv_length((char **)self->request.files);
  g_autofree char *inputs =
      n_files == 1
          ? g_filename_display_basename(self->request.files[0])
          : g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u file", "%u files", n_files), n_files);
  gtk_label_set_text(self->inputs, inputs);
  gtk_widget_set_visible(GTK_WIDGET(self->problem), false);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "review.clear-inputs", n_files > 0);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "review.start",
                                is_of_patch(self) ? *gtk_editable_get_text(self->patch)
                                                  : *gtk_editable_get_text(self->base) &&
                                                        *gtk_editable_get_text(self->head));
}

static void show_problem(MsReviewDialog *self, const GError *error) {
  gtk_label_set_text(self->problem, error->message);
  gtk_widget_set_visible(GTK_WIDGET(self->problem), true);
}

/* The sides' menus. */

static void add_choice(GMenu *section, const char *side, const char *text) {
  g_autoptr(GString) label = g_string_new(text);
  g_string_replace(label, "_", "__", 0);
  g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
  g_menu_item_set_action_and_target(item, "review.set-side", "(ss)", side, text);
  g_menu_append_item(section, item);
}

static void fill_menu(GtkMenuButton *button, const char *side, const GPtrArray *programs) {
  g_autoptr(GMenu) menu = g_menu_new();
  g_autoptr(GMenu) llcs = g_menu_new();
  g_autoptr(GMenu) passes = g_menu_new();
  g_autofree char *browse = g_strconcat("review.browse::", side, NULL);

  for (uint32_t i = 0; i < programs->len; i++)
    add_choice(llcs, side, ((const MsLlc *)programs->pdata[i])->path);
  g_menu_append(llcs, _("Another Program or a File…"), browse);
  for (size_t i = 0; ms_pass_nth(i); i++)
    for (const MsRevision *revision = ms_pass_nth(i)->revisions; revision->name; revision++) {
      g_autofree char *name = ms_pass_choice_to_string((MsPassChoice){ms_pass_nth(i), revision});
      add_choice(passes, side, name);
    }
  g_menu_append_section(menu, NULL, G_MENU_MODEL(llcs));
  g_menu_append_section(menu, _("Built-in Passes"), G_MENU_MODEL(passes));
  gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static void find_programs(void *data, GCancellable *cancellable) {
  *(GPtrArray **)data = ms_llc_find_all();
}

static void propose(GtkEditable *side, const GPtrArray *programs, uint32_t index) {
  if (!*gtk_editable_get_text(side) && index < programs->len)
    gtk_editable_set_text(side, ((const MsLlc *)programs->pdata[index])->path);
}

static void offer_programs(void *owner, void *data) {
  MsReviewDialog *self = owner;
  const GPtrArray *programs = *(GPtrArray **)data;
  fill_menu(self->base_menu, "base", programs);
  fill_menu(self->head_menu, "head", programs);
  propose(self->head, programs, 0);
  propose(self->base, programs, 1);
}

static void free_programs(void *data) {
  g_clear_pointer((GPtrArray **)data, g_ptr_array_unref);
  g_free(data);
}

static GtkEditable *side_named(MsReviewDialog *self, const char *name) {
  if (g_str_equal(name, "patch") || g_str_equal(name, "checkout"))
    return g_str_equal(name, "patch") ? self->patch : self->checkout;
  gtk_stack_set_visible_child_name(self->pages, "sides");
  return g_str_equal(name, "base") ? self->base : self->head;
}

static void set_side(GtkWidget *widget, const char *action, GVariant *parameter) {
  const char *side;
  const char *text;
  g_variant_get(parameter, "(&s&s)", &side, &text);
  gtk_editable_set_text(side_named(MS_REVIEW_DIALOG(widget), side), text);
}

static void take_side(void *data, const char *const *paths) {
  gtk_editable_set_text(((MsReviewDialog *)data)->browsing, paths[0]);
}

static void browse(GtkWidget *widget, const char *action, GVariant *parameter) {
  MsReviewDialog *self = MS_REVIEW_DIALOG(widget);
  self->browsing = side_named(self, g_variant_get_string(parameter, NULL));
  MsFileRequest request = {self->browsing == self->patch ? _("Choose a Patch")
                                                         : _("Choose a Program or a File"),
                           GTK_FILE_CHOOSER_ACTION_OPEN};
  if (self->browsing == self->checkout)
    request = (MsFileRequest){_("Choose the Checkout"), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER};
  ms_choose_files(GTK_WINDOW(self), &request, take_side, self);
}

/* The inputs. */

static void take_inputs(void *data, const char *const *paths) {
  MsReviewDialog *self = data;
  self->request.files = paths;
  self->request = ms_review_request_copy(self->arena, &self->request);
  update_form(self);
}

static void choose_inputs(GtkWidget *widget, const char *action, GVariant *parameter) {
  static const char *const patterns[] = {"*.ll", "*.bc", "*.mir", MS_CLANG_PATTERNS, NULL};
  MsFileRequest request = {.title = _("Choose the Inputs"),
                           .action = GTK_FILE_CHOOSER_ACTION_OPEN,
                           .multiple = true,
                           .filter_name = _("Programs, LLVM IR and Machine IR"),
                           .patterns = patterns};
  ms_choose_files(GTK_WINDOW(widget), &request, take_inputs, widget);
}

static void clear_inputs(GtkWidget *widget, const char *action, GVariant *parameter) {
  take_inputs(widget, NULL);
}

/* Starting. */

typedef struct {
  MsArena *arena;
  MsReviewRequest request;
  MsReview *review;
  GError *error;
} Start;

static void prepare_review(void *data, GCancellable *cancellable) {
  Start *start = data;
  start->review = ms_review_new(&start->request, &start->error);
}

static void hand_over(void *owner, void *data) {
  const Start *start = data;
  if (!start->review) {
    show_problem(owner, start->error);
    return;
  }
  g_signal_emit_by_name(owner, "started", start->review);
  gtk_window_destroy(owner);
}

static void start_free(void *data) {
  Start *start = data;
  g_clear_pointer(&start->review, ms_review_unref);
  g_clear_error(&start->error);
  ms_arena_unref(start->arena);
  g_free(start);
}

/* What is no file is taken for a range. */
static MsReviewRequest request_patch(MsReviewDialog *self) {
  const char *given = gtk_editable_get_text(self->patch);
  const char *checkout = gtk_editable_get_text(self->checkout);
  bool is_file = g_file_test(given, G_FILE_TEST_IS_REGULAR) || ms_file_is_patch(given);
  return (MsReviewRequest){.patch = is_file ? given : NULL,
                           .git_range = is_file ? NULL : given,
                           .repository = *checkout ? checkout : NULL};
}

static void start_review(GtkWidget *widget, const char *action, GVariant *parameter) {
  static const MsJobType type = {prepare_review, hand_over, start_free};
  MsReviewDialog *self = MS_REVIEW_DIALOG(widget);
  g_autoptr(GError) error = NULL;
  g_auto(GStrv) words = NULL;
  if (!g_shell_parse_argv(gtk_editable_get_text(self->arguments), NULL, &words, &error) &&
      !g_error_matches(error, G_SHELL_ERROR, G_SHELL_ERROR_EMPTY_STRING)) {
    show_problem(self, error);
    return;
  }

  MsReviewRequest request = self->request;
  request.patch = request.git_range = NULL;
  Start *start = g_new0(Start, 1);
  request.base = gtk_editable_get_text(self->base);
  request.head = gtk_editable_get_text(self->head);
  request.llc_args = (const char *const *)words;
  request.ignore_flags = gtk_switch_get_active(self->ignore_flags);
  request = is_of_patch(self) ? request_patch(self) : request;
  start->arena = ms_arena_new();
  start->request = ms_review_request_copy(start->arena, &request);
  ms_job_start(&self->starting, &type, self, start);
}

MsReviewDialog *ms_review_dialog_new(GtkWindow *parent, const MsReviewRequest *proposal) {
  static const MsJobType type = {find_programs, offer_programs, free_programs};
  MsReviewDialog *self = g_object_new(MS_TYPE_REVIEW_DIALOG, "transient-for", parent, NULL);
  self->request = ms_review_request_copy(self->arena, proposal);
  g_autofree char *arguments = ms_llc_options_quote(self->request.llc_args);

  const char *patch = proposal->patch_text ? NULL : proposal->patch ?: proposal->git_range;
  gtk_stack_set_visible_child_name(self->pages,
                                   proposal->base || self->request.files[0] ? "sides" : "patch");
  gtk_editable_set_text(self->patch, patch ?: "");
  gtk_editable_set_text(self->checkout, proposal->repository ?: proposal->usual_repository ?: "");
  gtk_editable_set_text(self->base, proposal->base ? proposal->base : "");
  gtk_editable_set_text(self->head, proposal->head ? proposal->head : "");
  gtk_editable_set_text(self->arguments, arguments);
  gtk_switch_set_active(self->ignore_flags, proposal->ignore_flags);
  update_form(self);
  ms_job_start(&self->finding, &type, self, g_new0(GPtrArray *, 1));
  return self;
}

static void ms_review_dialog_dispose(GObject *object) {
  MsReviewDialog *self = MS_REVIEW_DIALOG(object);
  ms_job_cancel(&self->finding);
  ms_job_cancel(&self->starting);
  G_OBJECT_CLASS(ms_review_dialog_parent_class)->dispose(object);
}

static void ms_review_dialog_finalize(GObject *object) {
  ms_arena_unref(MS_REVIEW_DIALOG(object)->arena);
  G_OBJECT_CLASS(ms_review_dialog_parent_class)->finalize(object);
}

static void ms_review_dialog_class_init(MsReviewDialogClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = ms_review_dialog_dispose;
  G_OBJECT_CLASS(klass)->finalize = ms_review_dialog_finalize;
  g_signal_new("started", MS_TYPE_REVIEW_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_NONE, 1, G_TYPE_POINTER);

  gtk_widget_class_set_template_from_resource(widget_class,
                                              MS_RESOURCES "/review/ms-review-dialog.ui");
  gtk_widget_class_bind_template_child(widget_class, MsReviewDialog, pages);
  gtk_widget_class_bind_template_child(widget_class, MsReviewDialog, patch);
  gtk_widget_class_bind_template_child(widget_class, MsReviewDialog, checkout);
  gtk_widget_class_bind_template_child(widget_class, MsReviewDialog, base);
  gtk_widget_class_bind_template_child(widget_class, MsReviewDialog, head);
  gtk_widget_class_bind_template_child(widget_class, MsReviewDialog, base_menu);
  gtk_widget_class_bind_template_child(widget_class, MsReviewDialog, head_menu);
  gtk_widget_class_bind_template_child(widget_class, MsReviewDialog, arguments);
  gtk_widget_class_bind_template_child(widget_class, MsReviewDialog, inputs);
  gtk_widget_class_bind_template_child(widget_class, MsReviewDialog, problem);
  gtk_widget_class_bind_template_child(widget_class, MsReviewDialog, ignore_flags);
  gtk_widget_class_bind_template_callback(widget_class, update_form);

  gtk_widget_class_install_action(widget_class, "review.start", NULL, start_review);
  gtk_widget_class_install_action(widget_class, "review.set-side", "(ss)", set_side);
  gtk_widget_class_install_action(widget_class, "review.browse", "s", browse);
  gtk_widget_class_install_action(widget_class, "review.choose-inputs", NULL, choose_inputs);
  gtk_widget_class_install_action(widget_class, "review.clear-inputs", NULL, clear_inputs);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void ms_review_dialog_init(MsReviewDialog *self) {
  self->arena = ms_arena_new();
  self->request = ms_review_request_copy(self->arena, &(MsReviewRequest){0});
  gtk_widget_init_template(GTK_WIDGET(self));
}
