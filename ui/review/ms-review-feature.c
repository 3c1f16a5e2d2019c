/* The ways into a review: the command, a patch that is opened or pasted, two files or folders
 * opened together, and the gallery; and the commands that work through one. */
#include "window/ms-features.h"

#include "base/ms-file.h"
#include "patch/ms-patch.h"
#include "review/ms-review-dialog.h"
#include "review/ms-review-panel.h"
#include "review/report/ms-report.h"
#include "widgets/ms-style.h"
#include "window/ms-file-chooser.h"
#include "window/welcome/ms-recent.h"

#include <glib/gi18n-lib.h>

#define EXAMPLE "shift-and-add.patch"

typedef struct {
  MsWindow *window;
  MsReviewPanel *panel;
  MsReview *latest;  /* Fills in the dialog the next time. */
  char **offered;    /* The two files that the user is being asked about. */
  bool has_declined; /* They are being opened apart. */
  bool has_opened;
} Reviewer;

static void drop_panel(Reviewer *reviewer) {
  if (reviewer->panel)
    ms_review_panel_stop(reviewer->panel);
  g_clear_object(&reviewer->panel);
}

static void close_review(Reviewer *reviewer) {
  if (!reviewer->panel)
    return;
  drop_panel(reviewer);
  ms_window_set_side_panel(reviewer->window, NULL, NULL);
  ms_display_dismiss_guest(ms_window_get_display(reviewer->window));
}

static void start_review(Reviewer *reviewer, MsReview *review) {
  close_review(reviewer);
  g_clear_pointer(&reviewer->latest, ms_review_unref);
  reviewer->latest = ms_review_ref(review);
  reviewer->panel = g_object_ref_sink(ms_review_panel_new(reviewer->window, review));
  g_signal_connect_swapped(reviewer->panel, "closed", G_CALLBACK(close_review), reviewer);
  ms_window_listen(reviewer->window, ms_review_panel_get_state(reviewer->panel), "listed",
                   G_CALLBACK(ms_window_update_commands), reviewer->window);
  ms_window_set_side_panel(reviewer->window, GTK_WIDGET(reviewer->panel), ms_review_title(review));
}

/* Returns the name of the llc, which the request points into. */
static char *apply_preferences(const Reviewer *reviewer, MsReviewRequest *request) {
  GSettings *settings = ms_window_get_settings(reviewer->window);
  char *llc = g_settings_get_string(settings, "llc");
  request->llc = *llc ? llc : NULL;
  request->silence_seconds = g_settings_get_uint(settings, "timeout");
  return llc;
}

/* Returns the folder, which the request points into. */
static char *recall_checkout(const Reviewer *reviewer, MsReviewRequest *request) {
  char *folder = g_settings_get_string(ms_window_get_settings(reviewer->window), "checkout");
  request->usual_repository = *folder ? folder : NULL;
  return folder;
}

static void ask_what_to_review(void *data) {
  Reviewer *reviewer = data;
  const MsOrigin *origin = ms_document_get_origin(ms_window_get_document(reviewer->window));
  const char *files[] = {origin && !origin->bytes ? origin->name : NULL, NULL};
  MsReviewRequest request = {.files = files};
  if (reviewer->latest) {
    request = *ms_review_request(reviewer->latest);
  } else if (origin) {
    request.llc_args = origin->options.llc_args;
    request.target = origin->options.target;
  }
  G_GNUC_UNUSED g_autofree char *llc = apply_preferences(reviewer, &request);
  G_GNUC_UNUSED g_autofree char *checkout = recall_checkout(reviewer, &request);
  MsReviewDialog *dialog = ms_review_dialog_new(GTK_WINDOW(reviewer->window), &request);
  ms_window_listen(reviewer->window, dialog, "started", G_CALLBACK(start_review), reviewer);
  gtk_window_present(GTK_WINDOW(dialog));
}

static void start_request(Reviewer *reviewer, MsReviewRequest request) {
  G_GNUC_UNUSED g_autofree char *llc = apply_preferences(reviewer, &request);
  G_GNUC_UNUSED g_autofree char *checkout = recall_checkout(reviewer, &request);
  g_autoptr(GError) error = NULL;
  g_autoptr(MsReview) review = ms_review_new(&request, &error);
  if (review)
    start_review(reviewer, review);
  else
    ms_window_alert(reviewer->window, _("Cannot Start the Review"), error);
}

static void compare_files(Reviewer *reviewer, const char *base, const char *head) {
  start_request(reviewer, (MsReviewRequest){.base = base, .head = head});
}

static void answer_offer(Reviewer *reviewer, const char *response) {
  g_auto(GStrv) paths = g_steal_pointer(&reviewer->offered);
  if (g_str_equal(response, "compare")) {
    compare_files(reviewer, paths[0], paths[1]);
  } else if (g_str_equal(response, "open")) {
    reviewer->has_declined = true;
    ms_window_open_files(reviewer->window, (const char *const *)paths);
    reviewer->has_declined = false;
  }
}

static void offer_comparison(Reviewer *reviewer, const char *const *paths) {
  g_autofree char *base = g_filename_display_basename(paths[0]);
  g_autofree char *head = g_filename_display_basename(paths[1]);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(
      adw_message_dialog_new(GTK_WINDOW(reviewer->window), _("Compare the Two Files?"), NULL));
  adw_message_dialog_format_body(dialog, _("Mirscope can show what changes from %s to %s."), base,
                                 head);
  adw_message_dialog_add_responses(dialog, "open", _("_Open Both"), "compare", _("_Compare"), NULL);
  adw_message_dialog_set_response_appearance(dialog, "compare", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response(dialog, "compare");
  reviewer->offered = g_strdupv((char **)paths);
  /* At start-up the window is not up yet, and would cover the question. */
  gtk_window_present(GTK_WINDOW(reviewer->window));
  ms_window_listen(reviewer->window, dialog, "response", G_CALLBACK(answer_offer), reviewer);
  gtk_window_present(GTK_WINDOW(dialog));
}

/* `git difftool` gives two versions of a file, and /dev/null for one that was added or deleted. */
static bool take_from_git(Reviewer *reviewer, const char *const *paths) {
  bool is_first = !reviewer->has_opened;
  reviewer->has_opened = true;
  if (!is_first || !g_getenv("GIT_DIFF_PATH_TOTAL") || g_strv_length((char **)paths) != 2)
    return false;
  bool is_added = g_str_equal(paths[0], "/dev/null");
  if (is_added || g_str_equal(paths[1], "/dev/null"))
    ms_window_open_files(reviewer->window, (const char *const[]){paths[is_added], NULL});
  else
    compare_files(reviewer, paths[0], paths[1]);
  return true;
}

static bool are_versions(const char *const *paths) {
  static const char *const endings[] = {".mir", ".ll", ".s"};
  for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
    if (g_str_has_suffix(paths[0], endings[i]) && g_str_has_suffix(paths[1], endings[i]))
      return true;
  return false;
}

static gboolean on_open_text(Reviewer *reviewer, const char *name, GBytes *text) {
  bool is_patch = ms_text_is_patch((MsSlice){g_bytes_get_data(text, NULL), g_bytes_get_size(text)});
  if (is_patch)
    start_request(reviewer, (MsReviewRequest){.patch = name, .patch_text = text});
  else
    close_review(reviewer);
  return is_patch;
}

static gboolean on_open_files(Reviewer *reviewer, const char *const *paths) {
  if (take_from_git(reviewer, paths))
    return true;
  bool are_two = g_strv_length((char **)paths) == 2;
  if (are_two && g_file_test(paths[0], G_FILE_TEST_IS_DIR) &&
      g_file_test(paths[1], G_FILE_TEST_IS_DIR)) {
    compare_files(reviewer, paths[0], paths[1]);
    return true;
  }
  if (!paths[1] && ms_file_is_patch(paths[0])) {
    start_request(reviewer, (MsReviewRequest){.patch = paths[0]});
    if (g_file_test(paths[0], G_FILE_TEST_IS_REGULAR))
      ms_recent_add(ms_window_get_settings(reviewer->window), paths[0]);
    return true;
  }
  bool is_pair = are_two && are_versions(paths);
  if (!is_pair || reviewer->has_declined || reviewer->offered) {
    close_review(reviewer);
    return false;
  }
  offer_comparison(reviewer, paths);
  return true;
}

static gboolean reads_file(const Reviewer *reviewer, const char *path) {
  if (!reviewer->panel)
    return false;
  const MsReviewRequest *request = ms_review_request(reviewer->latest);
  for (const char *const *file = request->files; *file; file++)
    if (ms_file_would_replace(path, *file))
      return true;
  return ms_file_would_replace(path, request->patch) ||
         ms_file_would_replace(path, request->base) || ms_file_would_replace(path, request->head);
}

/* Working through a review. */

static MsReviewState *state_of(void *reviewer) {
  MsReviewPanel *panel = ((Reviewer *)reviewer)->panel;
  return panel ? ms_review_panel_get_state(panel) : NULL;
}

static bool has_review(void *reviewer) {
  return state_of(reviewer) != NULL;
}

static bool has_patch(void *data) {
  const Reviewer *reviewer = data;
  return reviewer->panel && ms_review_request(reviewer->latest)->patch;
}

static bool can_mark(void *reviewer) {
  MsReviewState *state = state_of(reviewer);
  return state && ms_review_state_get_marks(state) && ms_review_state_get_chosen(state);
}

/* With no row chosen, the position wraps round to the first. */
static bool has_next(void *reviewer) {
  MsReviewState *state = state_of(reviewer);
  return state && ms_review_state_get_position(state) + 1 < ms_review_state_get_listed(state)->len;
}

static bool has_previous(void *reviewer) {
  MsReviewState *state = state_of(reviewer);
  return state && ms_review_state_get_position(state) - 1 < ms_review_state_get_listed(state)->len;
}

static void go_next(void *reviewer) {
  ms_review_state_choose(state_of(reviewer), ms_review_state_get_position(state_of(reviewer)) + 1);
}

static void go_back(void *reviewer) {
  ms_review_state_choose(state_of(reviewer), ms_review_state_get_position(state_of(reviewer)) - 1);
}

static void mark_and_go_on(void *reviewer) {
  MsReviewState *state = state_of(reviewer);
  const MsReviewRow *row = ms_review_state_get_chosen(state)->row;
  MsReviewMark mark = ms_review_marks_get(ms_review_state_get_marks(state), row->key);
  mark.is_seen = true;
  ms_review_state_mark(state, row->key, row, mark);
  go_next(reviewer);
}

static void edit_note(void *reviewer) {
  ms_review_table_edit_note(ms_review_panel_get_table(((Reviewer *)reviewer)->panel));
}

static void copy_summary(void *data) {
  Reviewer *reviewer = data;
  g_autofree char *text =
      ms_report_markdown(reviewer->latest, ms_review_state_get_marks(state_of(reviewer)));
  gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(reviewer->window)), text);
  ms_window_toast(reviewer->window, _("The summary is copied as Markdown"));
}

static void review_again(void *data) {
  Reviewer *reviewer = data;
  g_autoptr(MsReview) earlier = ms_review_ref(reviewer->latest);
  start_request(reviewer, *ms_review_request(earlier));
}

static void leave(void *reviewer) {
  close_review(reviewer);
}

static void take_checkout(void *data, const char *const *paths) {
  Reviewer *reviewer = data;
  g_autoptr(MsReview) earlier = ms_review_ref(reviewer->latest);
  MsReviewRequest request = *ms_review_request(earlier);
  request.repository = paths[0];
  if (g_utf8_validate(paths[0], -1, NULL))
    g_settings_set_string(ms_window_get_settings(reviewer->window), "checkout", paths[0]);
  start_request(reviewer, request);
}

static void choose_checkout(void *data) {
  MsFileRequest request = {_("Choose the Checkout"), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER};
  ms_choose_files(GTK_WINDOW(((Reviewer *)data)->window), &request, take_checkout, data);
}

static void open_example(GSimpleAction *action, GVariant *parameter, void *window) {
  g_autoptr(GBytes) text = g_resources_lookup_data(MS_RESOURCES "/examples/" EXAMPLE, 0, NULL);
  ms_window_open_text(window, EXAMPLE, text);
}

/* `given` has a range, a patch and a checkout from the command line, of which any may be empty. */
static void open_given(GSimpleAction *action, GVariant *given, void *reviewer) {
  const char *range, *patch, *folder;
  g_variant_get(given, "(^&ay^&ay^&ay)", &range, &patch, &folder);
  start_request(reviewer, (MsReviewRequest){.git_range = *range ? range : NULL,
                                            .patch = *range ? NULL : patch,
                                            .repository = *folder ? folder : NULL});
}

static const MsCommand commands[] = {
    {"review", N_("Review a Patch…"), "<Control><Shift>r", MS_TOPIC_REVIEW, MS_MENU_TOOLS,
     ask_what_to_review},
    {"review-next", N_("Next Row"), "j", MS_TOPIC_REVIEW, 0, go_next, has_next},
    {"review-previous", N_("Previous Row"), "k", MS_TOPIC_REVIEW, 0, go_back, has_previous},
    {"review-seen", N_("Mark as Seen and Go On"), "<Alt>s", MS_TOPIC_REVIEW, 0, mark_and_go_on,
     can_mark},
    {"review-note", N_("Write a Note"), "<Alt>m", MS_TOPIC_REVIEW, 0, edit_note, can_mark},
    {"review-copy", N_("Copy Summary as Markdown"), "<Alt>c", MS_TOPIC_REVIEW, 0, copy_summary,
     has_review},
    {"review-again", N_("Review Again"), NULL, MS_TOPIC_REVIEW, 0, review_again, has_review},
    {"review-close", N_("Close the Review"), NULL, MS_TOPIC_REVIEW, MS_MENU_TOOLS, leave,
     has_review},
    {"review-checkout", N_("Choose the Checkout…"), NULL, MS_TOPIC_REVIEW, 0, choose_checkout,
     has_patch},
};

static void reviewer_free(void *data) {
  Reviewer *reviewer = data;
  drop_panel(reviewer);
  g_clear_pointer(&reviewer->latest, ms_review_unref);
  g_strfreev(reviewer->offered);
  g_free(reviewer);
}

void ms_review_attach(MsWindow *window) {
  Reviewer *reviewer = g_new0(Reviewer, 1);
  reviewer->window = window;
  ms_window_listen(window, window, "open-files", G_CALLBACK(on_open_files), reviewer);
  ms_window_listen(window, window, "open-text", G_CALLBACK(on_open_text), reviewer);
  g_action_map_add_action_entries(G_ACTION_MAP(window),
                                  &(GActionEntry){"open-example-patch", open_example}, 1, window);
  g_action_map_add_action_entries(
      G_ACTION_MAP(window), &(GActionEntry){"review-given", open_given, "(ayayay)"}, 1, reviewer);
  ms_window_add_example(
      window, _("A Patch to Review"),
      _("A new combine as it shows in CHECK lines: one rewrite, churn, and a regression."),
      "win.open-example-patch");
  ms_window_listen(window, window, "reads-file", G_CALLBACK(reads_file), reviewer);
  ms_window_add_commands(window, commands, G_N_ELEMENTS(commands), reviewer);
  ms_window_keep(window, reviewer, reviewer_free);
}
