#include "history/ms-pass-card.h"

#include "model/ms-job.h"
#include "widgets/ms-style.h"

#include <glib/gi18n-lib.h>

/* Passes stream in and keys are typed faster than is worth answering. */
enum {
  SETTLE_MILLISECONDS = 50
};

struct MsPassCard {
  MsWindow *window;
  MsAnswerer answerer;
  GtkWidget *widget;
  GtkWidget *empty;
  GtkListBox *list;
  MsInstrId instr;
  char *text;
  GArray *answers;     /* One for each row of the list. */
  MsInstrId to_reveal; /* Once the chosen pass is on screen. */
  unsigned timeout;
  GCancellable *job;
};

typedef struct {
  MsAnswerer answerer;
  MsTimeline *timeline;
  size_t chosen;
  MsInstrId instr;
  char *text;
  GArray *answers;
} Inquiry;

static void clear_answer(void *data) {
  MsAnswer *answer = data;
  g_free(answer->text);
  g_free(answer->code);
}

/* Built-in passes that start in the middle branch off llc's, and only one branch can be followed.
 */
static GArray *list_entries(const MsTimeline *timeline, size_t chosen) {
  bool takes_built_in = chosen >= timeline->n_source_entries || !timeline->stands_in;
  GArray *entries = g_array_new(false, false, sizeof(size_t));
  for (size_t entry = (takes_built_in ? timeline->n_entries : timeline->n_source_entries) - 1;
       entry != MS_NO_ENTRY; entry = ms_timeline_previous(timeline, entry))
    g_array_prepend_val(entries, entry);
  return entries;
}

static void inquire(void *data, GCancellable *cancellable) {
  Inquiry *inquiry = data;
  g_autoptr(GArray) entries = list_entries(inquiry->timeline, inquiry->chosen);
  g_autoptr(GPtrArray) stages = g_ptr_array_new_with_free_func((GDestroyNotify)ms_stage_unref);
  for (uint32_t i = 0; i < entries->len && !g_cancellable_is_cancelled(cancellable); i++) {
    MsStage *stage = ms_timeline_stage(inquiry->timeline, g_array_index(entries, size_t, i),
                                       MS_DETAIL_EDITS, NULL);
    if (!stage)
      break;
    g_ptr_array_add(stages, stage);
  }
  inquiry->answerer(&(MsQuestion){(MsStage **)stages->pdata, stages->len, inquiry->instr,
                                  inquiry->text, cancellable},
                    inquiry->answers);
  for (uint32_t i = 0; i < inquiry->answers->len; i++) {
    MsAnswer *answer = &g_array_index(inquiry->answers, MsAnswer, i);
    answer->entry = g_array_index(entries, size_t, answer->entry);
  }
}

static void inquiry_free(void *data) {
  Inquiry *inquiry = data;
  ms_timeline_unref(inquiry->timeline);
  g_array_unref(inquiry->answers);
  g_free(inquiry->text);
  g_free(inquiry);
}

static GtkWidget *new_row(const MsTimeline *timeline, const MsAnswer *answer) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  g_autofree char *pass = ms_entry_label(&timeline->entries[answer->entry]);
  gtk_box_append(GTK_BOX(box), ms_paragraph_label_new(pass ? pass : _("Input"), "caption-heading"));
  gtk_box_append(GTK_BOX(box), ms_paragraph_label_new(answer->text, "caption"));
  gtk_widget_set_tooltip_text(box, answer->code);
  return box;
}

static void mark_chosen(MsPassCard *card) {
  size_t chosen = ms_navigator_get_chosen(ms_window_get_navigator(card->window));
  gtk_list_box_unselect_all(card->list);
  for (uint32_t i = 0; card->answers && i < card->answers->len; i++)
    if (g_array_index(card->answers, MsAnswer, i).entry == chosen)
      gtk_list_box_select_row(card->list, gtk_list_box_get_row_at_index(card->list, (int)i));
}

static void clear_rows(MsPassCard *card) {
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(card->list, 0));)
    gtk_list_box_remove(card->list, GTK_WIDGET(row));
  g_clear_pointer(&card->answers, g_array_unref);
  gtk_widget_set_visible(card->empty, false);
}

static void show_answers(void *owner, void *data) {
  MsPassCard *card = owner;
  const Inquiry *inquiry = data;
  clear_rows(card);
  card->answers = g_array_ref(inquiry->answers);
  for (uint32_t i = 0; i < card->answers->len; i++) {
    const MsAnswer *answer = &g_array_index(card->answers, MsAnswer, i);
    gtk_list_box_append(card->list, new_row(inquiry->timeline, answer));
  }
  gtk_widget_set_visible(card->empty, card->answers->len == 0);
  mark_chosen(card);
}

static void start_inquiry(void *data) {
  static const MsJobType type = {inquire, show_answers, inquiry_free};
  MsPassCard *card = data;
  MsNavigator *navigator = ms_window_get_navigator(card->window);

  card->timeout = 0;
  if (!ms_navigator_get_timeline(navigator) ||
      ms_display_has_guest(ms_window_get_display(card->window))) {
    clear_rows(card);
    return;
  }
  Inquiry inquiry = {.answerer = card->answerer,
                     .timeline = ms_timeline_ref(ms_navigator_get_timeline(navigator)),
                     .chosen = ms_navigator_get_chosen(navigator),
                     .instr = card->instr,
                     .text = g_strdup(card->text),
                     .answers = g_array_new(false, false, sizeof(MsAnswer))};
  g_array_set_clear_func(inquiry.answers, clear_answer);
  ms_job_start(&card->job, &type, card, g_memdup2(&inquiry, sizeof inquiry));
}

static void stop(MsPassCard *card) {
  g_clear_handle_id(&card->timeout, g_source_remove);
  ms_job_cancel(&card->job);
}

static void refresh(MsPassCard *card) {
  stop(card);
  if (gtk_widget_get_visible(card->widget))
    card->timeout = g_timeout_add_once(SETTLE_MILLISECONDS, start_inquiry, card);
}

void ms_pass_card_ask(MsPassCard *card, MsInstrId instr, const char *text) {
  if (gtk_widget_get_visible(card->widget) && instr == card->instr &&
      g_strcmp0(text, card->text) == 0)
    return;
  g_free(card->text);
  card->text = g_strdup(text);
  card->instr = instr;
  gtk_widget_set_visible(card->widget, true);
  refresh(card);
}

void ms_pass_card_hide(MsPassCard *card) {
  gtk_widget_set_visible(card->widget, false);
  stop(card);
  clear_rows(card);
}

static void on_shown(MsPassCard *card) {
  MsDisplay *display = ms_window_get_display(card->window);
  MsInstrId instr = card->to_reveal;
  card->to_reveal = MS_NO_ID;
  if (instr != MS_NO_ID)
    ms_display_reveal(display, ms_element_instr(MS_NO_ID, instr));
  if (ms_display_has_guest(display) == (card->answers != NULL))
    refresh(card);
}

static void on_row_activated(MsPassCard *card, GtkListBoxRow *row) {
  MsNavigator *navigator = ms_window_get_navigator(card->window);
  MsAnswer answer = g_array_index(card->answers, MsAnswer, gtk_list_box_row_get_index(row));
  if (answer.entry >= ms_navigator_n_entries(navigator))
    return;
  card->to_reveal = answer.instr;
  if (answer.entry == ms_navigator_get_chosen(navigator))
    on_shown(card);
  else
    ms_navigator_choose(navigator, answer.entry);
}

static void card_free(void *data) {
  MsPassCard *card = data;
  stop(card);
  g_clear_pointer(&card->answers, g_array_unref);
  g_free(card->text);
  g_free(card);
}

MsPassCard *ms_pass_card_new(MsWindow *window, const char *name, const char *title,
                             const char *no_answer, MsAnswerer answerer) {
  MsPassCard *card = g_new(MsPassCard, 1);
  MsNavigator *navigator = ms_window_get_navigator(window);
  *card = (MsPassCard){.window = window,
                       .answerer = answerer,
                       .widget = GTK_WIDGET(ms_card_new()),
                       .empty = ms_paragraph_label_new(no_answer, "dim-label"),
                       .list = GTK_LIST_BOX(gtk_list_box_new()),
                       .to_reveal = MS_NO_ID};
  ms_card_begin(MS_CARD(card->widget), title, MS_TONE_NEUTRAL);
  ms_card_hide(MS_CARD(card->widget));
  gtk_widget_set_name(card->widget, name);
  gtk_widget_set_visible(card->empty, false);
  gtk_widget_add_css_class(GTK_WIDGET(card->list), "navigation-sidebar");
  ms_widget_set_name_for_readers(GTK_WIDGET(card->list), title);
  ms_card_add_widget(MS_CARD(card->widget), card->empty);
  ms_card_add_widget(MS_CARD(card->widget), GTK_WIDGET(card->list));

  ms_window_listen(window, card->list, "row-activated", G_CALLBACK(on_row_activated), card);
  ms_window_listen(window, navigator, "changed", G_CALLBACK(refresh), card);
  ms_window_listen(window, navigator, "chosen", G_CALLBACK(mark_chosen), card);
  ms_window_listen(window, ms_window_get_display(window), "shown", G_CALLBACK(on_shown), card);
  ms_window_add_card(window, card->widget);
  ms_window_keep(window, card, card_free);
  return card;
}

void ms_pass_card_add(MsPassCard *card, GtkWidget *widget) {
  gtk_box_insert_child_after(GTK_BOX(card->widget), widget,
                             gtk_widget_get_prev_sibling(card->empty));
}

MsCard *ms_pass_card_get_card(MsPassCard *card) {
  return MS_CARD(card->widget);
}
