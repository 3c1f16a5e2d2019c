/* Two cards that follow things through the passes: the selected instruction, and a search. */
#include "window/ms-features.h"

#include "diff/ms-trace.h"
#include "history/ms-pass-card.h"
#include "mir/ms-printer.h"
#include "widgets/ms-style.h"

#include <glib/gi18n-lib.h>

typedef struct {
  MsWindow *window;
  MsPassCard *history;
  MsPassCard *search;
  GtkWidget *entry;
  bool is_searching;
} Tracer;

static void answer_history(const MsQuestion *question, GArray *answers) {
  g_autoptr(GArray) events = ms_trace_instr(question->stages, question->n_stages, question->instr);
  for (uint32_t i = 0; i < events->len; i++) {
    const MsTraceEvent *event = &g_array_index(events, MsTraceEvent, i);
    MsAnswer answer = {event->stage, question->instr,
                       ms_trace_describe(event, question->stages[event->stage]),
                       ms_instr_describe(event->new ? event->new : event->old)};
    g_array_append_val(answers, answer);
  }
}

/* A guest, or another revision, numbers its instructions apart from the timeline. */
static void follow_selection(Tracer *tracer) {
  MsDisplay *display = ms_window_get_display(tracer->window);
  MsSelection selection = ms_display_get_selection(display);
  if (ms_element_has_instr(selection.element) && !ms_display_has_guest(display) &&
      selection.stage != ms_display_get_view(display)->compared.stage)
    ms_pass_card_ask(tracer->history, selection.element.instr, NULL);
  else
    ms_pass_card_hide(tracer->history);
}

static char *describe_sighting(const MsSighting *sighting) {
  uint32_t was = sighting->n_before;
  uint32_t is = sighting->n_after;
  if (was == 0)
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "Appears in %u instruction.",
                                       "Appears in %u instructions.", is),
                           is);
  if (is == 0)
    return g_strdup(_("Vanishes."));
  return g_strdup_printf(
      g_dngettext(GETTEXT_PACKAGE, "From %u to %u instruction.", "From %u to %u instructions.", is),
      was, is);
}

static void answer_search(const MsQuestion *question, GArray *answers) {
  g_autoptr(GArray) sightings =
      ms_trace_search(question->stages, question->n_stages, question->text);
  for (uint32_t i = 0; i < sightings->len; i++) {
    const MsSighting *sighting = &g_array_index(sightings, MsSighting, i);
    MsAnswer answer = {sighting->stage, sighting->instr, describe_sighting(sighting)};
    g_array_append_val(answers, answer);
  }
}

static bool has_timeline(void *data) {
  const Tracer *tracer = data;
  return ms_document_get_source(ms_window_get_document(tracer->window)) &&
         !ms_display_has_guest(ms_window_get_display(tracer->window));
}

static void update_search(Tracer *tracer) {
  g_autofree char *text = g_strdup(gtk_editable_get_text(GTK_EDITABLE(tracer->entry)));
  if (tracer->is_searching && has_timeline(tracer))
    ms_pass_card_ask(tracer->search, MS_NO_ID, g_strstrip(text));
  else
    ms_pass_card_hide(tracer->search);
}

static void stop_search(Tracer *tracer) {
  tracer->is_searching = false;
  update_search(tracer);
}

/* The selected register, or else the selected instruction's opcode; or NULL. */
static char *selected_word(MsSelection selection) {
  const MsInstr *instr = selection.instr;
  if (!instr)
    return NULL;
  if (selection.element.kind != MS_ELEMENT_OPERAND || selection.element.reg == MS_NO_REG ||
      selection.element.operand >= instr->n_operands)
    return g_strdup(instr->opcode);
  const MsOperand *operand = &instr->operands[selection.element.operand];
  return g_strconcat(ms_operand_is_virtual(operand) ? "%" : "$", operand->text, NULL);
}

static void start_search(void *data) {
  Tracer *tracer = data;
  g_autofree char *word =
      selected_word(ms_display_get_selection(ms_window_get_display(tracer->window)));
  tracer->is_searching = true;
  if (word)
    gtk_editable_set_text(GTK_EDITABLE(tracer->entry), word);
  update_search(tracer);
  ms_window_show_card(tracer->window, GTK_WIDGET(ms_pass_card_get_card(tracer->search)));
  gtk_widget_grab_focus(tracer->entry);
  gtk_editable_select_region(GTK_EDITABLE(tracer->entry), 0, -1);
}

static const MsCommand commands[] = {
    {"find-in-passes", N_("Find in Passes…"), "<Control><Shift>f", MS_TOPIC_PASSES,
     MS_MENU_TOOLS | MS_MENU_GRAPH, start_search, has_timeline},
};

static void add_search_controls(Tracer *tracer) {
  GtkWidget *close =
      ms_card_add_tool(ms_pass_card_get_card(tracer->search), "window-close-symbolic", _("Close"));
  tracer->entry = g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text",
                               _("Opcode, %5, $vgpr0 or a.c:12"), NULL);
  ms_widget_set_name_for_readers(tracer->entry, _("Opcode or register"));
  ms_window_listen(tracer->window, tracer->entry, "search-changed", G_CALLBACK(update_search),
                   tracer);
  ms_window_listen(tracer->window, tracer->entry, "stop-search", G_CALLBACK(stop_search), tracer);
  ms_window_listen(tracer->window, close, "clicked", G_CALLBACK(stop_search), tracer);
  ms_pass_card_add(tracer->search, tracer->entry);
}

void ms_trace_attach(MsWindow *window) {
  Tracer *tracer = g_new0(Tracer, 1);
  MsDisplay *display = ms_window_get_display(window);
  tracer->window = window;
  tracer->search =
      ms_pass_card_new(window, "search-card", _("Find in Passes"), _("No matches"), answer_search);
  tracer->history =
      ms_pass_card_new(window, "history-card", _("History"),
                       _("It exists only in the course of this pass."), answer_history);
  add_search_controls(tracer);
  ms_window_listen(window, display, "selection-changed", G_CALLBACK(follow_selection), tracer);
  ms_window_listen(window, display, "shown", G_CALLBACK(follow_selection), tracer);
  ms_window_listen(window, display, "shown", G_CALLBACK(update_search), tracer);
  ms_window_add_commands(window, commands, G_N_ELEMENTS(commands), tracer);
  ms_window_keep(window, tracer, g_free);
}
