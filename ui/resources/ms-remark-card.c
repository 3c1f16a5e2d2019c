/* llc's remarks on the pass on screen: at their rows, at their lines of source, and on a card. The
 * assembly has those of every pass that missed something. */
#include "window/ms-features.h"

#include "model/ms-gauge.h"
#include "model/ms-job.h"
#include "resources/ms-place-button.h"
#include "resources/ms-resource-words.h"
#include "source/ms-source-link.h"
#include "widgets/ms-card.h"
#include "widgets/ms-style.h"

#include <glib/gi18n-lib.h>

enum {
  REMARKS_TO_LIST = 8,
  CHARACTERS_ON_A_ROW = 40,
  SLOT_REMARK = 210, /* After the marks of passes and of overlays. */
};

#define LAYER "remarks"

/* It lives in its arena, which keeps the stage and the costs. */
typedef struct {
  MsArena *arena;
  MsStage *stage;
  const MsFinalCosts *costs;
  MsRemarks remarks;
  MsInstrHome *rows; /* By remark. */
} Placed;

typedef struct {
  MsWindow *window;
  MsGauge *gauge;
  MsCard *card;
  GCancellable *job;
  Placed *asked; /* The latest job's; its arena is referenced. May be NULL. */
  Placed *shown; /* Likewise, on the card. */
} RemarkCard;

static void set_placed(Placed **slot, Placed *placed) {
  if (placed)
    ms_arena_ref(placed->arena);
  if (*slot)
    ms_arena_unref((*slot)->arena);
  *slot = placed;
}

static MsTone tone_of(const MsRemark *remark) {
  return remark->tells_of_spills            ? MS_TONE_BAD
         : remark->kind == MS_REMARK_MISSED ? MS_TONE_ORANGE
                                            : MS_TONE_BLUE;
}

static const char *shorten(MsArena *arena, const char *message) {
  if (g_utf8_strlen(message, -1) <= CHARACTERS_ON_A_ROW)
    return message;
  int length = (int)(g_utf8_offset_to_pointer(message, CHARACTERS_ON_A_ROW) - message);
  return ms_arena_printf(arena, "%.*s…", length, message);
}

/* A row has room for one remark, and the first is the weightiest. */
static void mark_rows(const RemarkCard *self, const Placed *placed) {
  g_autoptr(MsArena) arena = ms_arena_new();
  g_autoptr(GHashTable) marked = g_hash_table_new(NULL, NULL);
  MsMark *marks = ms_arena_new0(arena, MsMark, placed->remarks.count + 1);
  uint32_t count = 0;
  for (uint32_t i = 0; i < placed->remarks.count; i++) {
    const MsInstr *instr = placed->rows[i].instr;
    if (instr && g_hash_table_add(marked, (void *)instr))
      marks[count++] = (MsMark){.kind = MS_MARK_ROW,
                                .tone = tone_of(&placed->remarks.items[i]),
                                .slot = SLOT_REMARK,
                                .block = placed->rows[i].block,
                                .instr = instr->id,
                                .text = shorten(arena, placed->remarks.items[i].brief)};
  }
  ms_display_set_layer(ms_window_get_display(self->window), LAYER, placed->stage,
                       &(MsViewOptions){.marks = marks, .n_marks = count});
}

static void mark_lines(const RemarkCard *self, MsRemarks remarks) {
  g_autofree MsLineBadge *badges = g_new(MsLineBadge, remarks.count + 1);
  uint32_t count = 0;
  for (const MsRemark *remark = remarks.items; remark < remarks.items + remarks.count; remark++)
    if (remark->loc)
      badges[count++] = (MsLineBadge){.file = remark->loc->file,
                                      .line = remark->loc->line,
                                      .tone = tone_of(remark),
                                      .text = remark->tells_of_spills ? _("spills") : remark->pass,
                                      .details = remark->message};
  ms_window_set_line_badges(self->window, LAYER, badges, count);
}

static void add_remark(RemarkCard *self, const MsRemark *remark, MsInstrHome row) {
  g_autofree char *message = ms_remark_say(remark, true);
  g_autofree char *text = remark->loc
                              ? g_strdup_printf(_("Line %u: %s"), remark->loc->line, message)
                              : g_strdup(message);
  GtkWidget *button =
      ms_place_button_new(self->window, (MsCodePlace){row, remark->loc}, text, NULL);
  gtk_widget_add_css_class(button, "remark");
  ms_widget_set_tooltip(button, remark->message);
  ms_card_add_widget(self->card, button);
}

static void add_the_rest(GtkWidget *button, RemarkCard *self) {
  gtk_widget_set_visible(gtk_widget_get_parent(button), FALSE);
  for (uint32_t i = REMARKS_TO_LIST; i < self->shown->remarks.count; i++)
    add_remark(self, &self->shown->remarks.items[i], self->shown->rows[i]);
}

static void fill(RemarkCard *self, const Placed *placed) {
  ms_card_begin(self->card, _("Remarks"), MS_TONE_NEUTRAL);
  ms_card_add_aside(self->card, _("from llc"));
  for (uint32_t i = 0; i < MIN(placed->remarks.count, REMARKS_TO_LIST); i++)
    add_remark(self, &placed->remarks.items[i], placed->rows[i]);
  if (placed->remarks.count > REMARKS_TO_LIST) {
    g_autofree char *label = g_strdup_printf(_("Show All %u"), placed->remarks.count);
    g_signal_connect(ms_card_add_button(self->card, label, NULL), "clicked",
                     G_CALLBACK(add_the_rest), self);
  }
}

static void place(void *data, GCancellable *cancellable) {
  Placed *placed = data;
  placed->rows = ms_remarks_find_rows(placed->remarks, placed->stage->after);
}

static void apply(void *owner, void *data) {
  RemarkCard *self = owner;
  fill(self, data);
  set_placed(&self->shown, data);
  mark_rows(self, data);
  mark_lines(self, self->shown->remarks);
}

static void release_placed(void *data) {
  ms_arena_unref(((Placed *)data)->arena);
}

static void free_rows(void *data) {
  g_free(((Placed *)data)->rows);
}

static Placed *choose_remarks(MsStage *stage, const MsFinalCosts *costs) {
  MsArena *arena = ms_arena_new();
  Placed *placed = ms_arena_memdup(arena, &(Placed){arena, stage, costs}, sizeof(Placed));
  ms_arena_borrow(arena, costs->arena);
  ms_arena_own(arena, ms_stage_ref(stage), (GDestroyNotify)ms_stage_unref);
  ms_arena_own(arena, placed, free_rows);
  MsRemark *items = ms_arena_new0(arena, MsRemark, costs->remarks.count + 1);
  bool is_assembly = stage->after->header->language == MS_LANGUAGE_ASM;
  for (uint32_t i = 0; i < costs->remarks.count; i++) {
    const MsRemark *remark = &costs->remarks.items[i];
    if (is_assembly ? remark->kind == MS_REMARK_MISSED : ms_remark_is_of_pass(remark, stage->pass))
      items[placed->remarks.count++] = *remark;
  }
  placed->remarks.items = items;
  return placed;
}

static void clear(RemarkCard *self) {
  ms_job_cancel(&self->job);
  if (!self->shown)
    return;
  ms_card_hide(self->card);
  set_placed(&self->shown, NULL);
  ms_window_set_line_badges(self->window, LAYER, NULL, 0);
  ms_display_set_layer(ms_window_get_display(self->window), LAYER, NULL, NULL);
}

static void update(RemarkCard *self) {
  static const MsJobType type = {place, apply, release_placed};
  MsStage *stage = ms_display_get_stage(ms_window_get_display(self->window));
  const MsFinalCosts *costs =
      stage && ms_gauge_is_of_compile(self->gauge) ? ms_gauge_get_costs(self->gauge) : NULL;
  if (self->asked ? self->asked->stage == stage && self->asked->costs == costs : !costs)
    return;
  Placed *placed = costs ? choose_remarks(stage, costs) : NULL;
  set_placed(&self->asked, placed);
  clear(self);
  if (placed && placed->remarks.count > 0)
    ms_job_start(&self->job, &type, self, placed);
  else if (placed)
    release_placed(placed);
}

static void release(void *data) {
  g_autofree RemarkCard *self = data;
  ms_job_cancel(&self->job);
  set_placed(&self->asked, NULL);
  set_placed(&self->shown, NULL);
}

void ms_remark_card_attach(MsWindow *window) {
  RemarkCard *self = g_new0(RemarkCard, 1);
  self->window = window;
  self->gauge = ms_gauge_of(ms_window_get_document(window));
  self->card = ms_card_new();
  gtk_widget_set_name(GTK_WIDGET(self->card), "remark-card");
  ms_window_add_card(window, GTK_WIDGET(self->card));
  ms_window_listen(window, self->gauge, "changed", G_CALLBACK(update), self);
  ms_window_listen(window, ms_window_get_display(window), "shown", G_CALLBACK(update), self);
  ms_window_keep(window, self, release);
}
