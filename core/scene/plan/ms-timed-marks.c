#include "scene/plan/ms-timed-marks.h"

#include "scene/ms-draw.h"

#include <math.h>

enum {
  PILL_TEXT_WIDTH = 260,
  PILL_GAP = 6,
  ROW_TEXT_WIDTH = 360,
  ROW_TEXT_GAP = 12,
};

typedef struct {
  MsArena *arena;
  const MsLifetimes *lifetimes;
  GPtrArray *all;
  GHashTable *latest; /* Of the timed marks of steps, the last with each kind, place and slot. */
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

static guint hash_mark(const void *key) {
  const MsMark *mark = &((const MsTimedMark *)key)->mark;
  uint64_t mixed = (place_of(mark) * 16 + mark->kind) * 0x9e3779b97f4a7c15U;
  return (guint)(mixed >> 32) + mark->slot;
}

static gboolean same_place(const void *key_a, const void *key_b) {
  const MsMark *a = &((const MsTimedMark *)key_a)->mark;
  const MsMark *b = &((const MsTimedMark *)key_b)->mark;
  return a->kind == b->kind && a->slot == b->slot && a->lasting == b->lasting &&
         place_of(a) == place_of(b);
}

static bool exists(const MsLifetimes *lifetimes, const MsMark *mark) {
  if (mark->kind == MS_MARK_REGISTER)
    return true;
  if (is_about_instr(mark->kind))
    return ms_lifetimes_row(lifetimes, mark->instr, 0) != NULL;
  return ms_lifetimes_block(lifetimes, mark->block) != NULL;
}

static const char *fit_text(MsArena *arena, const MsMark *mark) {
  if (!mark->text || !*mark->text)
    return NULL;
  return is_about_instr(mark->kind) ? ms_text_fit(arena, mark->text, MS_FONT_ASIDE, ROW_TEXT_WIDTH)
                                    : ms_text_fit(arena, mark->text, MS_FONT_PILL, PILL_TEXT_WIDTH);
}

/* A span's text stands beside its last row. */
static MsTimedMark caption_of_span(const MsTimedMark *span) {
  MsTimedMark caption = *span;
  caption.mark.kind = MS_MARK_ROW;
  caption.mark.instr = span->mark.last;
  caption.mark.slot = UINT8_MAX - span->mark.slot;
  caption.untinted = true;
  return caption;
}

static MsTimedMark *keep(Collector *collector, const MsTimedMark *timed) {
  MsTimedMark *kept = ms_arena_memdup(collector->arena, timed, sizeof *timed);
  g_ptr_array_add(collector->all, kept);
  return kept;
}

static void add_fixed(Collector *collector, MsTimedMark timed) {
  timed.mark.text = fit_text(collector->arena, &timed.mark);
  timed.mark.lasting = true;
  if (exists(collector->lifetimes, &timed.mark))
    keep(collector, &timed);
}

/* A mark that the next step repeats stays lit, unless it is one that moves. */
static bool continues(const MsTimedMark *earlier, const MsTimedMark *timed) {
  const MsMark *a = &earlier->mark;
  const MsMark *b = &timed->mark;
  bool moves = b->kind == MS_MARK_SPAN || (b->kind == MS_MARK_EDGE && b->text);
  return !moves && earlier->life.died >= timed->life.born && earlier->untinted == timed->untinted &&
         a->tone == b->tone && a->lanes == b->lanes && a->n_lanes == b->n_lanes &&
         g_strcmp0(a->text, b->text) == 0;
}

/* Whether a lasting mark already has these words in this place. */
static bool is_echo(const Collector *collector, MsTimedMark timed) {
  if (timed.mark.lasting || timed.mark.kind != MS_MARK_ROW)
    return false;
  timed.mark.lasting = true;
  const MsTimedMark *lasting = g_hash_table_lookup(collector->latest, &timed);
  return lasting && g_strcmp0(lasting->mark.text, timed.mark.text) == 0;
}

static void add_of_step(Collector *collector, MsTimedMark timed) {
  if (!exists(collector->lifetimes, &timed.mark))
    return;
  timed.mark.text = fit_text(collector->arena, &timed.mark);
  if (is_echo(collector, timed))
    timed.mark.text = NULL;
  timed.life.died = timed.mark.lasting ? MS_NEVER : timed.life.born + 1;
  MsTimedMark *earlier = g_hash_table_lookup(collector->latest, &timed);
  if (earlier && continues(earlier, &timed)) {
    earlier->life.died = timed.life.died;
    return;
  }
  if (earlier && timed.mark.lasting)
    earlier->life.died = timed.life.born;
  g_hash_table_add(collector->latest, keep(collector, &timed));
}

static void add_mark(Collector *collector, void (*add)(Collector *, MsTimedMark),
                     MsTimedMark timed) {
  add(collector, timed);
  if (timed.mark.kind == MS_MARK_SPAN && timed.mark.text)
    add(collector, caption_of_span(&timed));
}

/* A step lights up the block and the instruction that it is about, unless its marks do. */
static void add_step(Collector *collector, const MsStep *step, uint32_t tick) {
  bool block_marked = false;
  bool row_marked = step->n_edits > 0;
  for (uint32_t i = 0; i < step->n_marks; i++) {
    const MsMark *mark = &step->marks[i];
    block_marked |= mark->kind == MS_MARK_BLOCK && mark->block == step->block;
    row_marked |= mark->kind == MS_MARK_ROW && mark->instr == step->instr;
    add_mark(collector, add_of_step, (MsTimedMark){*mark, {tick}});
  }
  MsMark focus = {.tone = MS_TONE_FOCUS, .slot = UINT8_MAX, .block = step->block};
  if (!block_marked)
    add_of_step(collector, (MsTimedMark){focus, {tick}});
  focus.kind = MS_MARK_ROW;
  focus.instr = step->instr;
  if (!row_marked)
    add_of_step(collector, (MsTimedMark){focus, {tick}});
}

uint32_t ms_finding_tick(const MsStage *stage, const MsFinding *finding) {
  if (stage->n_steps == 0 && stage->n_edits == 0)
    return 0;
  return finding->step < stage->n_steps ? finding->step + 1 : ms_last_tick(stage);
}

static void add_finding(Collector *collector, const MsFinding *finding, uint32_t tick) {
  MsTimedMark timed = {.life = {tick, MS_NEVER}, .finding = finding};
  timed.mark = (MsMark){
      .kind =
          ms_lifetimes_row(collector->lifetimes, finding->instr, 0) ? MS_MARK_ROW : MS_MARK_BLOCK,
      .tone = MS_TONE_BAD,
      .slot = UINT8_MAX,
      .block = finding->block,
      .instr = finding->instr,
      .text = finding->note ? finding->note : finding->title,
  };
  add_fixed(collector, timed);
  for (uint32_t i = 0; i + 1 < finding->n_path; i++) {
    timed.mark =
        (MsMark){MS_MARK_EDGE, MS_TONE_BAD, .block = finding->path[i], .to = finding->path[i + 1]};
    add_fixed(collector, timed);
  }
}

static int by_birth(const void *a, const void *b) {
  uint32_t first = (*(MsTimedMark *const *)a)->life.born;
  uint32_t second = (*(MsTimedMark *const *)b)->life.born;
  return (first > second) - (first < second);
}

static MsTimedMarks list_by_place(Collector *collector) {
  MsTimedMarks timed_marks = {
      .of_block = ms_arena_new0(collector->arena, MsTimedMark *, collector->lifetimes->n_block_ids),
      .of_instr = ms_arena_new0(collector->arena, MsTimedMark *, collector->lifetimes->n_instr_ids),
  };
  g_ptr_array_sort(collector->all, by_birth);
  for (uint32_t i = collector->all->len; i-- > 0;) {
    MsTimedMark *timed = collector->all->pdata[i];
    MsMarkKind kind = timed->mark.kind;
    MsTimedMark **list = kind == MS_MARK_REGISTER || kind == MS_MARK_SPAN ? &timed_marks.roaming
                         : is_about_instr(kind) ? &timed_marks.of_instr[timed->mark.instr]
                                                : &timed_marks.of_block[timed->mark.block];
    timed->next = *list;
    *list = timed;
  }
  return timed_marks;
}

MsTimedMarks ms_timed_marks_new(MsArena *arena, const MsStage *stage, const MsLifetimes *lifetimes,
                                const MsViewOptions *options) {
  g_autoptr(GPtrArray) all = g_ptr_array_new();
  g_autoptr(GHashTable) latest = g_hash_table_new(hash_mark, same_place);
  Collector collector = {arena, lifetimes, all, latest};
  for (uint32_t i = 0; i < options->n_marks; i++)
    add_mark(&collector, add_fixed, (MsTimedMark){options->marks[i], {0, MS_NEVER}});
  for (uint32_t i = 0; i < stage->n_steps; i++)
    add_step(&collector, &stage->steps[i], i + 1);
  for (uint32_t i = 0; i < stage->n_findings; i++)
    add_finding(&collector, &stage->findings[i], ms_finding_tick(stage, &stage->findings[i]));
  return list_by_place(&collector);
}

/* The timed mark in place n, counting from 1, skips as many as the lowest bit of n is worth. */
void ms_timed_marks_index(MsTimedMark *timed_marks) {
  for (uint32_t place = 1; timed_marks; place++, timed_marks = timed_marks->next) {
    timed_marks->skip = timed_marks;
    timed_marks->last_death = 0;
    for (uint32_t left = place & -place; left > 0 && timed_marks->skip; left--) {
      timed_marks->last_death = MAX(timed_marks->last_death, timed_marks->skip->life.died);
      timed_marks->skip = timed_marks->skip->next;
    }
  }
}

double ms_timed_mark_width(const MsTimedMark *timed) {
  MsMarkKind kind = timed->mark.kind;
  if (!timed->mark.text)
    return 0;
  if (kind == MS_MARK_BLOCK || kind == MS_MARK_BADGE)
    return ms_pill_width(timed->mark.text) + PILL_GAP;
  if (kind == MS_MARK_ROW || kind == MS_MARK_OPERAND)
    return ceil(ms_text_width(timed->mark.text, MS_FONT_ASIDE)) + ROW_TEXT_GAP;
  return 0;
}

double ms_timed_marks_width(const MsTimedMark *timed_marks, bool lasting_only) {
  const MsTimedMark *alive[MS_MOST_MARKS_SHOWN];
  uint32_t n_alive = 0;
  double most = 0;
  for (const MsTimedMark *timed = timed_marks; timed; timed = timed->next) {
    double width = ms_timed_mark_width(timed);
    if (width == 0 || (lasting_only && !timed->mark.lasting) ||
        timed->life.born == timed->life.died)
      continue;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < n_alive; i++) {
      if (alive[i]->life.died > timed->life.born) {
        width += ms_timed_mark_width(alive[i]);
        alive[kept++] = alive[i];
      }
    }
    n_alive = kept;
    if (n_alive < MS_MOST_MARKS_SHOWN) {
      alive[n_alive++] = timed;
      most = MAX(most, width);
    }
  }
  return most;
}

uint32_t ms_timed_marks_showing(const MsTimedMark *timed_marks, const MsClock *clock,
                                const MsTimedMark *showing[2 * MS_MOST_MARKS_SHOWN]) {
  uint32_t count = 0;
  for (const MsTimedMark *timed = ms_timed_mark_at(timed_marks, clock->tick); timed;
       timed = ms_timed_mark_at(timed->next, clock->tick)) {
    if (ms_clock_strength(clock, timed->life) <= 0 || ms_timed_mark_width(timed) == 0)
      continue;
    uint32_t at = count++;
    for (; at > 0 && showing[at - 1]->mark.slot > timed->mark.slot; at--)
      showing[at] = showing[at - 1];
    showing[at] = timed;
    if (count == 2 * MS_MOST_MARKS_SHOWN)
      break;
  }
  return count;
}
