#include "scene/ms-cues.h"

#include "scene/ms-draw.h"

#include <math.h>

enum {
  PILL_TEXT_WIDTH = 260,
  ROW_TEXT_WIDTH = 360,
};

typedef struct {
  MsArena *arena;
  const MsHistory *history;
  GPtrArray *all;
  GHashTable *latest; /* Of the cues of steps, the last with each kind, place and slot. */
} Collector;

static bool is_about_instr(MsMarkKind kind) {
  return kind == MS_MARK_ROW || kind == MS_MARK_OPERAND || kind == MS_MARK_SPAN;
}

static bool is_about_edge(MsMarkKind kind) {
  return kind == MS_MARK_EDGE || kind == MS_MARK_EDGE_LANES;
}

static uint64_t place_of(const MsMark *mark) {
  if (mark->kind == MS_MARK_REGISTER)
    return mark->reg;
  if (is_about_instr(mark->kind))
    return (uint64_t)(mark->kind == MS_MARK_OPERAND ? mark->operand : 0) << 32 | mark->instr;
  return (uint64_t)(is_about_edge(mark->kind) ? mark->to : 0) << 32 | mark->block;
}

static guint hash_cue(const void *key) {
  const MsMark *mark = &((const MsCue *)key)->mark;
  uint64_t mixed = (place_of(mark) * 16 + mark->kind) * 0x9e3779b97f4a7c15U;
  return (guint)(mixed >> 32) + mark->slot;
}

static gboolean same_place(const void *key_a, const void *key_b) {
  const MsMark *a = &((const MsCue *)key_a)->mark;
  const MsMark *b = &((const MsCue *)key_b)->mark;
  return a->kind == b->kind && a->slot == b->slot && a->lasting == b->lasting &&
         place_of(a) == place_of(b);
}

static bool exists(const MsHistory *history, const MsMark *mark) {
  if (mark->kind == MS_MARK_REGISTER)
    return true;
  if (is_about_instr(mark->kind))
    return ms_history_row(history, mark->instr, 0) != NULL;
  return ms_history_block(history, mark->block) != NULL;
}

static const char *fit_text(MsArena *arena, const MsMark *mark) {
  if (!mark->text || !*mark->text)
    return NULL;
  return is_about_instr(mark->kind) ? ms_text_fit(arena, mark->text, MS_FONT_ASIDE, ROW_TEXT_WIDTH)
                                    : ms_text_fit(arena, mark->text, MS_FONT_PILL, PILL_TEXT_WIDTH);
}

/* A span's text stands beside its last row. */
static MsCue caption_of_span(const MsCue *span) {
  MsCue caption = *span;
  caption.mark.kind = MS_MARK_ROW;
  caption.mark.instr = span->mark.last;
  caption.mark.slot = UINT8_MAX - span->mark.slot;
  caption.untinted = true;
  return caption;
}

static MsCue *keep(Collector *collector, const MsCue *cue) {
  MsCue *kept = ms_arena_memdup(collector->arena, cue, sizeof *cue);
  g_ptr_array_add(collector->all, kept);
  return kept;
}

static void add_fixed(Collector *collector, MsCue cue) {
  cue.mark.text = fit_text(collector->arena, &cue.mark);
  cue.mark.lasting = true;
  if (exists(collector->history, &cue.mark))
    keep(collector, &cue);
}

/* A mark that the next step repeats stays lit, unless it is one that moves. */
static bool continues(const MsCue *earlier, const MsCue *cue) {
  const MsMark *a = &earlier->mark;
  const MsMark *b = &cue->mark;
  bool moves = b->kind == MS_MARK_SPAN || (b->kind == MS_MARK_EDGE && b->text);
  return !moves && earlier->life.died >= cue->life.born && earlier->untinted == cue->untinted &&
         a->tone == b->tone && a->lanes == b->lanes && a->n_lanes == b->n_lanes &&
         g_strcmp0(a->text, b->text) == 0;
}

/* Whether a lasting mark already has these words in this place. */
static bool is_echo(const Collector *collector, MsCue cue) {
  if (cue.mark.lasting || cue.mark.kind != MS_MARK_ROW)
    return false;
  cue.mark.lasting = true;
  const MsCue *lasting = g_hash_table_lookup(collector->latest, &cue);
  return lasting && g_strcmp0(lasting->mark.text, cue.mark.text) == 0;
}

static void add_of_step(Collector *collector, MsCue cue) {
  if (!exists(collector->history, &cue.mark))
    return;
  cue.mark.text = fit_text(collector->arena, &cue.mark);
  if (is_echo(collector, cue))
    cue.mark.text = NULL;
  cue.life.died = cue.mark.lasting ? MS_NEVER : cue.life.born + 1;
  MsCue *earlier = g_hash_table_lookup(collector->latest, &cue);
  if (earlier && continues(earlier, &cue)) {
    earlier->life.died = cue.life.died;
    return;
  }
  if (earlier && cue.mark.lasting)
    earlier->life.died = cue.life.born;
  g_hash_table_add(collector->latest, keep(collector, &cue));
}

static void add_mark(Collector *collector, void (*add)(Collector *, MsCue), MsCue cue) {
  add(collector, cue);
  if (cue.mark.kind == MS_MARK_SPAN && cue.mark.text)
    add(collector, caption_of_span(&cue));
}

/* A step lights up the block and the instruction that it is about, unless its marks do. */
static void add_step(Collector *collector, const MsStep *step, uint32_t tick) {
  bool block_marked = false;
  bool row_marked = step->n_edits > 0;
  for (uint32_t i = 0; i < step->n_marks; i++) {
    const MsMark *mark = &step->marks[i];
    block_marked |= mark->kind == MS_MARK_BLOCK && mark->block == step->block;
    row_marked |= mark->kind == MS_MARK_ROW && mark->instr == step->instr;
    add_mark(collector, add_of_step, (MsCue){*mark, {tick}});
  }
  MsMark focus = {.tone = MS_TONE_FOCUS, .slot = UINT8_MAX, .block = step->block};
  if (!block_marked)
    add_of_step(collector, (MsCue){focus, {tick}});
  focus.kind = MS_MARK_ROW;
  focus.instr = step->instr;
  if (!row_marked)
    add_of_step(collector, (MsCue){focus, {tick}});
}

uint32_t ms_finding_tick(const MsStage *stage, const MsFinding *finding) {
  if (stage->n_steps == 0 && stage->n_edits == 0)
    return 0;
  return finding->step < stage->n_steps ? finding->step + 1 : ms_last_tick(stage);
}

static void add_finding(Collector *collector, const MsFinding *finding, uint32_t tick) {
  MsCue cue = {.life = {tick, MS_NEVER}, .finding = finding};
  cue.mark = (MsMark){
      .kind = ms_history_row(collector->history, finding->instr, 0) ? MS_MARK_ROW : MS_MARK_BLOCK,
      .tone = MS_TONE_BAD,
      .slot = UINT8_MAX,
      .block = finding->block,
      .instr = finding->instr,
      .text = finding->note ? finding->note : finding->title,
  };
  add_fixed(collector, cue);
  for (uint32_t i = 0; i + 1 < finding->n_path; i++) {
    cue.mark =
        (MsMark){MS_MARK_EDGE, MS_TONE_BAD, .block = finding->path[i], .to = finding->path[i + 1]};
    add_fixed(collector, cue);
  }
}

static int by_birth(const void *a, const void *b) {
  uint32_t first = (*(MsCue *const *)a)->life.born;
  uint32_t second = (*(MsCue *const *)b)->life.born;
  return (first > second) - (first < second);
}

static MsCues list_by_place(Collector *collector) {
  MsCues cues = {
      .of_block = ms_arena_new0(collector->arena, MsCue *, collector->history->n_block_ids),
      .of_instr = ms_arena_new0(collector->arena, MsCue *, collector->history->n_instr_ids),
  };
  g_ptr_array_sort(collector->all, by_birth);
  for (uint32_t i = collector->all->len; i-- > 0;) {
    MsCue *cue = collector->all->pdata[i];
    MsMarkKind kind = cue->mark.kind;
    MsCue **list = kind == MS_MARK_REGISTER || kind == MS_MARK_SPAN ? &cues.roaming
                   : is_about_instr(kind) ? &cues.of_instr[cue->mark.instr]
                                          : &cues.of_block[cue->mark.block];
    cue->next = *list;
    *list = cue;
  }
  return cues;
}

MsCues ms_cues_new(MsArena *arena, const MsStage *stage, const MsHistory *history,
                   const MsViewOptions *options) {
  g_autoptr(GPtrArray) all = g_ptr_array_new();
  g_autoptr(GHashTable) latest = g_hash_table_new(hash_cue, same_place);
  Collector collector = {arena, history, all, latest};
  for (uint32_t i = 0; i < options->n_marks; i++)
    add_mark(&collector, add_fixed, (MsCue){options->marks[i], {0, MS_NEVER}});
  for (uint32_t i = 0; i < stage->n_steps; i++)
    add_step(&collector, &stage->steps[i], i + 1);
  for (uint32_t i = 0; i < stage->n_findings; i++)
    add_finding(&collector, &stage->findings[i], ms_finding_tick(stage, &stage->findings[i]));
  return list_by_place(&collector);
}

/* The cue in place n, counting from 1, skips as many as the lowest bit of n is worth. */
void ms_cues_index(MsCue *cues) {
  for (uint32_t place = 1; cues; place++, cues = cues->next) {
    cues->skip = cues;
    cues->last_death = 0;
    for (uint32_t left = place & -place; left > 0 && cues->skip; left--) {
      cues->last_death = MAX(cues->last_death, cues->skip->life.died);
      cues->skip = cues->skip->next;
    }
  }
}

double ms_cue_width(const MsCue *cue) {
  MsMarkKind kind = cue->mark.kind;
  if (!cue->mark.text)
    return 0;
  if (kind == MS_MARK_BLOCK || kind == MS_MARK_BADGE)
    return ms_pill_width(cue->mark.text) + 6;
  if (kind == MS_MARK_ROW || kind == MS_MARK_OPERAND)
    return ceil(ms_text_width(cue->mark.text, MS_FONT_ASIDE)) + 12;
  return 0;
}

double ms_cues_width(const MsCue *cues, bool lasting_only) {
  const MsCue *alive[MS_MOST_CUES_SHOWN];
  uint32_t n_alive = 0;
  double most = 0;
  for (const MsCue *cue = cues; cue; cue = cue->next) {
    double width = ms_cue_width(cue);
    if (width == 0 || (lasting_only && !cue->mark.lasting) || cue->life.born == cue->life.died)
      continue;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < n_alive; i++) {
      if (alive[i]->life.died > cue->life.born) {
        width += ms_cue_width(alive[i]);
        alive[kept++] = alive[i];
      }
    }
    n_alive = kept;
    if (n_alive < MS_MOST_CUES_SHOWN) {
      alive[n_alive++] = cue;
      most = MAX(most, width);
    }
  }
  return most;
}

uint32_t ms_cues_showing(const MsCue *cues, const MsClock *clock,
                         const MsCue *showing[2 * MS_MOST_CUES_SHOWN]) {
  uint32_t count = 0;
  for (const MsCue *cue = ms_cue_at(cues, clock->tick); cue;
       cue = ms_cue_at(cue->next, clock->tick)) {
    if (ms_clock_strength(clock, cue->life) <= 0 || ms_cue_width(cue) == 0)
      continue;
    uint32_t at = count++;
    for (; at > 0 && showing[at - 1]->mark.slot > cue->mark.slot; at--)
      showing[at] = showing[at - 1];
    showing[at] = cue;
    if (count == 2 * MS_MOST_CUES_SHOWN)
      break;
  }
  return count;
}
