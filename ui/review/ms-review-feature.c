/* The ways into a review: the command, and two .mir files opened together. */
#include "window/ms-features.h"

#include "base/ms-file.h"
#include "review/ms-review-dialog.h"
#include "review/ms-review-panel.h"

#include <glib/gi18n-lib.h>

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
  ms_window_set_side_panel(reviewer->window, NULL);
  ms_display_dismiss_guest(ms_window_get_display(reviewer->window));
}

static void start_review(Reviewer *reviewer, MsReview *review) {
  close_review(reviewer);
  g_clear_pointer(&reviewer->latest, ms_review_unref);
  reviewer->latest = ms_review_ref(review);
  reviewer->panel = g_object_ref_sink(ms_review_panel_new(reviewer->window, review));
  g_signal_connect_swapped(reviewer->panel, "closed", G_CALLBACK(close_review), reviewer);
  ms_window_set_side_panel(reviewer->window, GTK_WIDGET(reviewer->panel));
}

/* Returns the name of the llc, which the request points into. */
static char *apply_preferences(const Reviewer *reviewer, MsReviewRequest *request) {
  GSettings *settings = ms_window_get_settings(reviewer->window);
  char *llc = g_settings_get_string(settings, "llc");
  request->llc = *llc ? llc : NULL;
  request->silence_seconds = g_settings_get_uint(settings, "timeout");
  return llc;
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
  MsReviewDialog *dialog = ms_review_dialog_new(GTK_WINDOW(reviewer->window), &request);
  ms_window_listen(reviewer->window, dialog, "started", G_CALLBACK(start_review), reviewer);
  gtk_window_present(GTK_WINDOW(dialog));
}

static void compare_files(Reviewer *reviewer, const char *base, const char *head) {
  MsReviewRequest request = {.base = base, .head = head};
  G_GNUC_UNUSED g_autofree char *llc = apply_preferences(reviewer, &request);
  /* Naming two files can neither block nor fail. */
  g_autoptr(MsReview) review = ms_review_new(&request, NULL);
  start_review(reviewer, review);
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

static gboolean on_open_files(Reviewer *reviewer, const char *const *paths) {
  if (take_from_git(reviewer, paths))
    return true;
  bool is_pair = g_strv_length((char **)paths) == 2 && g_str_has_suffix(paths[0], ".mir") &&
                 g_str_has_suffix(paths[1], ".mir");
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
  return ms_file_would_replace(path, request->base) || ms_file_would_replace(path, request->head);
}

static const MsCommand commands[] = {
    {"review", N_("Review a Patch…"), "<Control><Shift>r", MS_TOPIC_GENERAL, MS_MENU_TOOLS,
     ask_what_to_review},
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
  ms_window_listen(window, window, "reads-file", G_CALLBACK(reads_file), reviewer);
  ms_window_add_commands(window, commands, G_N_ELEMENTS(commands), reviewer);
  ms_window_keep(window, reviewer, reviewer_free);
}
