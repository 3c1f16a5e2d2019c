/* Go to Peak, and the card that says what is live at the peak of the stage on screen. */
#include "window/ms-features.h"

#include "mir/debug/ms-debug-loc.h"
#include "model/ms-gauge.h"
#include "model/ms-job.h"
#include "overlay/ms-overlay.h"
#include "resources/ms-place-button.h"
#include "resources/ms-resource-words.h"
#include "source/ms-source-link.h"
#include "widgets/ms-card.h"
#include "widgets/ms-style.h"

#include <glib/gi18n-lib.h>

enum {
  LINES_TO_LIST = 5,
  FRAMES_TO_SETTLE = 3,
};

#define PRESSURE_ACTION "show-pressure"

/* All that the card depends on. */
typedef struct {
  MsStage *stage; /* NULL while there is no card. */
  bool of_input;
  MsRegPool pool;
} Subject;

typedef struct {
  MsWindow *window;
  MsGauge *gauge;
  MsCard *card;
  Subject subject; /* Of the latest job. Its stage is referenced. */
  GCancellable *job;
  MsPeak *peak;    /* On the card, or NULL. */
  bool is_wanted;  /* Go to Peak waits for a stage, or for its peak. */
  bool is_put_off; /* It waits for the allocator to arrive. */
  size_t asked_at; /* The chosen entry, for as long as either holds. */
  unsigned tick;
  int n_frames_to_wait;
} PeakCard;

typedef struct {
  Subject subject;
  MsPeak *peak;
  char *all_pools;
} Work;

/* The card. */

static char *name_line(const MsPeak *peak, const MsDebugLoc *line) {
  return peak->line && g_str_equal(line->file, peak->line->file)
             ? g_strdup_printf(_("line %u"), line->line)
             : ms_debug_loc_name(line);
}

static void add_share(PeakCard *self, const char *text, const MsPeakShare *share) {
  g_autofree char *count = share->crossing > 0
                               ? g_strdup_printf("%u (%u†)", share->registers, share->crossing)
                               : g_strdup_printf("%u", share->registers);
  ms_card_add_widget(
      self->card,
      ms_place_button_new(self->window, (MsCodePlace){share->row, share->line}, text, count));
}

static void add_shares(PeakCard *self) {
  const MsPeak *peak = self->peak;
  for (uint32_t i = 0; i < MIN(peak->n_shares, LINES_TO_LIST) && peak->shares[i].line; i++) {
    g_autofree char *name = name_line(peak, peak->shares[i].line);
    add_share(self, name, &peak->shares[i]);
  }
  MsPeakShare rest = ms_peak_sum_shares(peak, LINES_TO_LIST);
  if (rest.registers > 0 && rest.registers < peak->registers)
    add_share(self, _("others"), &rest);
}

static void fill(PeakCard *self, const char *all_pools) {
  const MsPeak *peak = self->peak;
  g_autofree char *count = ms_pool_say_count(peak->function->target, peak->pool, peak->registers);
  g_autofree char *title = g_strdup_printf(_("At the Peak: %s"), count);
  g_autofree char *margin = ms_peak_say_margin(peak);
  g_autofree char *place = ms_peak_say_place(peak);
  g_autofree char *where = g_strdup_printf(_("In %s."), place);
  g_autofree char *text = g_strjoin(" ", where, *margin ? margin : NULL, NULL);
  ms_card_begin(self->card, title, MS_TONE_NEUTRAL);
  ms_card_add_text(self->card, text);
  add_shares(self);
  g_autofree char *early = ms_peak_say_early_values(peak);
  ms_card_add_widget(self->card, ms_paragraph_label_new(early, "footnote"));
  ms_card_add_widget(self->card, ms_paragraph_label_new(all_pools, "footnote"));
}

static void show_badges(const PeakCard *self) {
  g_autoptr(MsArena) arena = ms_arena_new();
  const MsPeak *peak = self->peak;
  uint32_t count = 0;
  MsLineBadge *badges = ms_arena_new0(arena, MsLineBadge, peak ? peak->n_shares + 1 : 1);
  for (; peak && count < peak->n_shares && peak->shares[count].line; count++) {
    const MsPeakShare *share = &peak->shares[count];
    g_autofree char *registers =
        ms_pool_say_count(peak->function->target, peak->pool, share->registers);
    badges[count] =
        (MsLineBadge){.file = share->line->file,
                      .line = share->line->line,
                      .tone = MS_TONE_ORANGE,
                      .text = ms_arena_printf(arena, _("%u live"), share->registers),
                      .details = ms_arena_printf(
                          arena, _("At the peak, this line’s values take %s."), registers)};
  }
  ms_window_set_line_badges(self->window, "peak", badges, count);
}

static bool shows_pressure(const PeakCard *self) {
  g_autoptr(GVariant) state =
      g_action_group_get_action_state(G_ACTION_GROUP(self->window), PRESSURE_ACTION);
  return state && g_variant_get_boolean(state);
}

/* The rows show where the peak is, and the source the line that has most there. */
static void show_blame(PeakCard *self) {
  const MsPeak *peak = self->peak;
  const MsDebugLoc *line = peak->shares[0].line ? peak->shares[0].line : peak->line;
  ms_window_show_place(self->window, (MsCodePlace){.line = line});
}

/* The source pane and the gutter arrive after the row is selected, and each moves it. */
static gboolean keep_row_in_sight(GtkWidget *widget, GdkFrameClock *clock, void *data) {
  PeakCard *self = data;
  MsCanvas *canvas = MS_CANVAS(widget);
  MsSelection selection = ms_display_get_selection(ms_window_get_display(self->window));
  bool is_at_peak = self->peak && ms_element_has_instr(selection.element) &&
                    selection.element.instr == self->peak->row.instr->id;
  bool is_settled = ms_canvas_is_ready(canvas) && ms_canvas_get_options(canvas)->n_gutter > 0;
  if (is_at_peak && shows_pressure(self) && (!is_settled || self->n_frames_to_wait-- > 0))
    return G_SOURCE_CONTINUE;
  if (is_at_peak) {
    ms_canvas_reveal(canvas, selection.element);
    show_blame(self);
  }
  /* The user may have closed the inspector meanwhile. */
  if (is_at_peak && gtk_widget_get_mapped(GTK_WIDGET(self->card)))
    ms_window_show_card(self->window, GTK_WIDGET(self->card));
  self->tick = 0;
  return G_SOURCE_REMOVE;
}

static void show_peak(PeakCard *self) {
  const MsPeak *peak = self->peak;
  self->is_wanted = false;
  if (!peak) {
    ms_window_toast(self->window, "%s", _("No register is live in this code."));
    return;
  }
  ms_window_show_place(self->window, (MsCodePlace){.row = peak->row});
  show_blame(self);
  ms_window_show_card(self->window, GTK_WIDGET(self->card));
  self->n_frames_to_wait = FRAMES_TO_SETTLE;
  if (!self->tick)
    self->tick = gtk_widget_add_tick_callback(GTK_WIDGET(ms_window_get_canvas(self->window, 0)),
                                              keep_row_in_sight, self, NULL);
}

/* Takes over `peak`, which may be NULL. The card's buttons point into the old one. */
static void set_peak(PeakCard *self, MsPeak *peak, const char *all_pools) {
  G_GNUC_UNUSED g_autoptr(MsPeak) old = self->peak;
  self->peak = peak;
  if (peak)
    fill(self, all_pools);
  else
    ms_card_hide(self->card);
  if (peak || old)
    show_badges(self);
}

/* The job. */

static MsLoad highest_in(const MsFunction *function, MsLoad otherwise) {
  if (function->header->language == MS_LANGUAGE_IR)
    return otherwise;
  g_autoptr(MsPressure) pressure = ms_pressure_new(function);
  return pressure->peak;
}

static void compute(void *data, GCancellable *cancellable) {
  Work *work = data;
  const MsStage *stage = work->subject.stage;
  bool of_input = work->subject.of_input;
  work->peak = ms_peak_new(of_input ? stage->before : stage->after, work->subject.pool);
  MsLoad here = work->peak->highest;
  MsLoad there = stage->n_edits > 0 && !g_cancellable_is_cancelled(cancellable)
                     ? highest_in(of_input ? stage->after : stage->before, here)
                     : here;
  work->all_pools = ms_overlay_describe_peaks(stage->after->target, of_input ? here : there,
                                              of_input ? there : here);
}

static void apply(void *owner, void *data) {
  PeakCard *self = owner;
  Work *work = data;
  set_peak(self, work->peak->n_shares > 0 ? g_steal_pointer(&work->peak) : NULL, work->all_pools);
  if (self->is_wanted && !ms_navigator_is_busy(ms_window_get_navigator(self->window)))
    show_peak(self);
}

static void work_free(void *data) {
  g_autofree Work *work = data;
  ms_stage_unref(work->subject.stage);
  g_clear_pointer(&work->peak, ms_peak_free);
  g_free(work->all_pools);
}

static Subject current_subject(const PeakCard *self) {
  MsDisplay *display = ms_window_get_display(self->window);
  MsStage *stage = ms_display_get_stage(display);
  if (!stage || stage->after->header->language == MS_LANGUAGE_IR ||
      !(shows_pressure(self) || ms_gauge_is_of_compile(self->gauge)))
    return (Subject){0};
  return (Subject){.stage = stage,
                   .of_input = ms_display_get_mode(display) == MS_VIEW_BEFORE &&
                               stage->before->header->language != MS_LANGUAGE_IR,
                   .pool = ms_gauge_get_pool_for(self->gauge, stage)};
}

static void update(PeakCard *self) {
  static const MsJobType type = {compute, apply, work_free};
  Subject subject = current_subject(self), *old = &self->subject;
  if (subject.stage == old->stage && subject.of_input == old->of_input &&
      subject.pool == old->pool) {
    if (self->is_wanted && !self->job &&
        !ms_navigator_is_busy(ms_window_get_navigator(self->window)))
      show_peak(self);
    return;
  }
  g_clear_pointer(&old->stage, ms_stage_unref);
  *old = subject;
  if (!subject.stage) {
    ms_job_cancel(&self->job);
    set_peak(self, NULL, NULL);
    return;
  }
  ms_stage_ref(subject.stage);
  Work work = {.subject = subject};
  ms_stage_ref(work.subject.stage);
  ms_job_start(&self->job, &type, self, g_memdup2(&work, sizeof work));
}

/* The command. */

/* LLVM IR has no pressure, that of selected code is not yet tidied, and once something is spilled
 * the rest fits. Then the peak that matters is the one that the allocator was given. */
static size_t find_entry(const PeakCard *self) {
  MsNavigator *navigator = ms_window_get_navigator(self->window);
  const MsTimeline *timeline = ms_navigator_get_timeline(navigator);
  size_t chosen = ms_navigator_get_chosen(navigator);
  if (!timeline || chosen >= timeline->n_source_entries ||
      ms_display_has_guest(ms_window_get_display(self->window)))
    return chosen;
  bool is_too_late = false;
  for (size_t i = 0; i <= chosen; i++) {
    const MsEntryLoad *load = ms_gauge_get_load(self->gauge, i);
    is_too_late |= ms_entry_allocates(&timeline->entries[i]) && (!load || load->added.spills > 0);
  }
  return is_too_late || timeline->entries[MAX(chosen, 1) - 1].about.language == MS_LANGUAGE_IR
             ? ms_timeline_find_peak_entry(timeline)
             : chosen;
}

/* The passes arrive one by one, and the allocator's input is not known before the allocator. */
static bool awaits_allocator(const PeakCard *self) {
  MsNavigator *navigator = ms_window_get_navigator(self->window);
  const MsTimeline *timeline = ms_navigator_get_timeline(navigator);
  if (!timeline || !ms_document_is_loading(ms_window_get_document(self->window)) ||
      find_entry(self) == ms_navigator_get_chosen(navigator))
    return false;
  for (size_t i = 0; i < timeline->n_source_entries; i++)
    if (ms_entry_allocates(&timeline->entries[i]))
      return false;
  return true;
}

static bool can_go_to_peak(void *data) {
  const PeakCard *self = data;
  return ms_display_get_stage(ms_window_get_display(self->window)) &&
         (find_entry(self) != MS_NO_ENTRY || awaits_allocator(self));
}

static void go_to_peak(void *data) {
  PeakCard *self = data;
  MsNavigator *navigator = ms_window_get_navigator(self->window);
  self->is_put_off = awaits_allocator(self);
  self->asked_at = self->is_put_off ? ms_navigator_get_chosen(navigator) : find_entry(self);
  if (self->is_put_off) {
    ms_window_toast(self->window, "%s", _("Waiting for llc to reach the register allocator…"));
    return;
  }
  if (self->asked_at != ms_navigator_get_chosen(navigator))
    ms_navigator_choose(navigator, self->asked_at);
  if (!shows_pressure(self))
    g_action_group_activate_action(G_ACTION_GROUP(self->window), PRESSURE_ACTION, NULL);
  self->is_wanted = true;
  update(self);
}

static void resume(PeakCard *self) {
  if (!self->is_put_off || awaits_allocator(self))
    return;
  self->is_put_off = false;
  if (can_go_to_peak(self))
    go_to_peak(self);
}

static void give_up(PeakCard *self) {
  self->is_put_off = self->is_wanted = false;
}

static void give_up_if_moved(PeakCard *self) {
  if (ms_navigator_get_chosen(ms_window_get_navigator(self->window)) != self->asked_at)
    give_up(self);
}

static bool has_other_pool(void *data) {
  MsLoad highest = ms_gauge_get_highest(((PeakCard *)data)->gauge);
  uint32_t n_used = 0;
  for (MsRegPool pool = 0; pool < MS_N_POOLS; pool++)
    n_used += highest.pools[pool] > 0;
  return n_used > 1;
}

static void next_pool(void *data) {
  ms_gauge_next_pool(((PeakCard *)data)->gauge);
}

static const MsCommand commands[] = {
    {"go-to-peak", N_("Go to Peak"), "<Alt>k", MS_TOPIC_VIEW, MS_MENU_OVERLAY, go_to_peak,
     can_go_to_peak},
    {"next-register-class", N_("Next Register Class"), "<Alt><Shift>k", MS_TOPIC_VIEW,
     MS_MENU_OVERLAY, next_pool, has_other_pool},
};

static void release(void *data) {
  g_autofree PeakCard *self = data;
  if (self->tick)
    gtk_widget_remove_tick_callback(GTK_WIDGET(ms_window_get_canvas(self->window, 0)), self->tick);
  ms_job_cancel(&self->job);
  g_clear_pointer(&self->subject.stage, ms_stage_unref);
  g_clear_pointer(&self->peak, ms_peak_free);
}

void ms_peak_card_attach(MsWindow *window) {
  PeakCard *self = g_new0(PeakCard, 1);
  MsDisplay *display = ms_window_get_display(window);
  self->window = window;
  self->gauge = ms_gauge_of(ms_window_get_document(window));
  self->card = ms_card_new();
  gtk_widget_set_name(GTK_WIDGET(self->card), "peak-card");
  ms_window_add_card(window, GTK_WIDGET(self->card));
  ms_window_listen(window, display, "shown", G_CALLBACK(update), self);
  ms_window_listen(window, display, "view-changed", G_CALLBACK(update), self);
  ms_window_listen(window, self->gauge, "changed", G_CALLBACK(update), self);
  ms_window_listen(window, self->gauge, "changed", G_CALLBACK(ms_window_update_commands), window);
  ms_window_listen(window, window, "action-state-changed::" PRESSURE_ACTION, G_CALLBACK(update),
                   self);
  ms_window_listen(window, ms_window_get_navigator(window), "chosen", G_CALLBACK(give_up_if_moved),
                   self);
  ms_window_listen(window, ms_window_get_document(window), "function-chosen", G_CALLBACK(give_up),
                   self);
  ms_window_listen(window, self->gauge, "changed", G_CALLBACK(resume), self);
  ms_window_listen(window, ms_window_get_document(window), "status-changed", G_CALLBACK(resume),
                   self);
  ms_window_add_commands(window, commands, G_N_ELEMENTS(commands), self);
  ms_window_keep(window, self, release);
}
