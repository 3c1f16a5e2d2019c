/* What stands in each box of a plan: its rows, folded where they are dull, and the user's notes. */
#include "mir/body/ms-successors.h"
#include "scene/ms-draw.h"
#include "scene/plan/ms-scene-plan-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum {
  LONG_BLOCK = 40, /* A block with more rows is folded. */
  KEPT_AT_TOP = 10,
  KEPT_AT_BOTTOM = 6,
  CONTEXT = 2,    /* Rows kept on either side of one that matters. */
  LEAST_FOLD = 3, /* Fewer rows are not worth a fold. */
  NOTE_WIDTH = 380,
  LEAST_WRAPPED_WIDTH = 200,
  DETAIL_WIDTH = 320,
  NAME_ROOM = 120, /* What a wrapped head keeps for the block's name and tag. */
  LIVE_INS_WIDTH = 640,
};

typedef struct {
  MsScenePlan *plan;
  MsRowTextMaker *lines;
  GArray *entries;   /* Of the box being filled. */
  GPtrArray *rows;   /* Its rows of code, */
  GPtrArray *asides; /* and those for debuggers and unwinders. */
  GArray *kept;      /* By its rows of code: a bool. */
  bool *pointed_at;  /* By instruction. */
  GHashTable *notes; /* From an element's key to a GPtrArray of its MsNotes. */
  MsBuckets members; /* The blocks of each box. */
} Filler;

/* Notes are listed by instruction, by block, and by the source of their edge. */
static void *note_key(MsElementKind kind, uint32_t id) {
  return GSIZE_TO_POINTER((size_t)id * 8 + kind);
}

static void index_notes(Filler *filler) {
  const MsScenePlan *plan = filler->plan;
  for (uint32_t i = 0; i < plan->options.n_notes; i++) {
    const MsNote *note = &plan->options.notes[i];
    MsElement element = note->element;
    if (!note->text || ms_scene_plan_block_of(plan, element, MS_MOMENT_FINISHED) == MS_NO_ID ||
        (element.kind == MS_ELEMENT_EDGE && !ms_lifetimes_block(&plan->lifetimes, element.to)))
      continue;
    if (ms_element_has_instr(element))
      filler->pointed_at[element.instr] = true;
    void *key = ms_element_has_instr(element) ? note_key(MS_ELEMENT_INSTR, element.instr)
                                              : note_key(element.kind, element.block);
    if (!g_hash_table_contains(filler->notes, key))
      g_hash_table_insert(filler->notes, key, g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(filler->notes, key), (void *)note);
  }
}

static void point_at(Filler *filler, MsInstrId id) {
  if (id < filler->plan->lifetimes.n_instr_ids)
    filler->pointed_at[id] = true;
}

static void find_pointed_at(Filler *filler) {
  const MsScenePlan *plan = filler->plan;
  for (MsInstrId id = 0; id < plan->lifetimes.n_instr_ids; id++)
    filler->pointed_at[id] = plan->timed_marks.of_instr[id] != NULL;
  for (const MsTimedMark *timed = plan->timed_marks.roaming; timed; timed = timed->next) {
    if (timed->mark.kind == MS_MARK_SPAN) {
      point_at(filler, timed->mark.instr);
      point_at(filler, timed->mark.last);
    }
  }
}

static void add_entry(Filler *filler, MsBoxEntry entry) {
  g_array_append_val(filler->entries, entry);
}

static double within_wrap(const MsScenePlan *plan, double width) {
  double room = plan->options.wrap_width - ms_plan_code_indent(plan) - MS_BOX_MARGIN - MS_BOX_SLACK;
  return plan->options.wrap_width > 0 ? CLAMP(room, LEAST_WRAPPED_WIDTH, width) : width;
}

static void add_notes(Filler *filler, MsElementKind kind, uint32_t id, const MsRow *row) {
  const MsScenePlan *plan = filler->plan;
  const GPtrArray *notes =
      plan->options.n_notes ? g_hash_table_lookup(filler->notes, note_key(kind, id)) : NULL;
  for (uint32_t n = 0; notes && n < notes->len; n++) {
    const MsNote *note = notes->pdata[n];
    g_autofree char *text =
        kind == MS_ELEMENT_EDGE
            ? g_strdup_printf("→ %s: %s", ms_plan_label(plan, note->element.to, MS_NEVER),
                              note->text)
            : g_strdup(note->text);
    g_autoptr(GPtrArray) lines =
        ms_text_wrap(plan->arena, text, MS_FONT_PROSE, within_wrap(plan, NOTE_WIDTH));
    for (uint32_t i = 0; i < MIN(lines->len, UINT16_MAX); i++)
      add_entry(filler,
                (MsBoxEntry){MS_ENTRY_NOTE, .note_line = i, .row = row, .text = lines->pdata[i]});
  }
}

/* A changed form is compared with the input's. The input's own is compared with the last, so that
 * it shows the routine operands that are about to change. */
static void make_lines(Filler *filler, MsRow *row) {
  const MsScenePlan *plan = filler->plan;
  MsInstrId id = row->form.instr->id;
  const MsRowVersion *last = ms_row_version(plan->lifetimes.rows[id], MS_NEVER);
  MsRowTextRequest request = {0};
  for (const MsTimedMark *timed = plan->timed_marks.of_instr[id]; timed; timed = timed->next)
    if (timed->mark.kind == MS_MARK_OPERAND && timed->mark.operand < 64)
      request.pointed_at |= (uint64_t)1 << timed->mark.operand;
  for (MsRowVersion *form = &row->form; form; form = form->next) {
    bool will_change = row->original && ms_weight_shows(last->weight, &plan->options);
    request.instr = form->instr;
    request.other_is_older = row->original && ms_weight_shows(form->weight, &plan->options);
    request.other = request.other_is_older ? row->original : will_change ? last->instr : NULL;
    form->line = ms_row_text_new(filler->lines, &request);
  }
}

static bool matters(const Filler *filler, const MsRow *row) {
  return ms_row_changes(row, &filler->plan->options) || filler->pointed_at[row->form.instr->id];
}

/* Says for each row whether a folded block shows it. */
static bool *choose_rows(Filler *filler) {
  uint32_t n_rows = filler->rows->len;
  const MsViewOptions *options = &filler->plan->options;
  bool *kept = (bool *)g_array_set_size(g_array_set_size(filler->kept, 0), n_rows)->data;
  bool any = false;
  for (uint32_t index = 0; index < n_rows; index++) {
    if (!matters(filler, filler->rows->pdata[index]))
      continue;
    any = true;
    for (uint32_t i = index - MIN(index, CONTEXT); i < MIN(n_rows, index + CONTEXT + 1); i++)
      kept[i] = true;
  }
  if (!options->changes_only || !any)
    for (uint32_t i = 0; i < n_rows; i++)
      kept[i] |=
          n_rows <= LONG_BLOCK || i < (any ? CONTEXT : KEPT_AT_TOP) || i + KEPT_AT_BOTTOM >= n_rows;
  return kept;
}

static void add_row(Filler *filler, MsRow *row) {
  row->entry = filler->entries->len;
  make_lines(filler, row);
  add_entry(filler, (MsBoxEntry){MS_ENTRY_INSTR, .row = row});
  row->n_more = ms_row_count_lines(filler->plan, row) - 1;
  for (uint32_t line = 1; line <= row->n_more; line++)
    add_entry(filler, (MsBoxEntry){MS_ENTRY_MORE, .note_line = line, .row = row});
  add_notes(filler, MS_ELEMENT_INSTR, row->form.instr->id, row);
}

static void add_fold(Filler *filler, MsRow *const *rows, uint32_t n_rows, bool of_code) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < n_rows; i++) {
    rows[i]->entry = filler->entries->len;
    count += rows[i]->life.died == MS_NEVER;
  }
  const char *format =
      of_code ? g_dngettext(GETTEXT_PACKAGE, "%u more instruction", "%u more instructions", count)
              : g_dngettext(GETTEXT_PACKAGE, "%u debug or CFI row", "%u debug or CFI rows", count);
  add_entry(filler, (MsBoxEntry){.kind = MS_ENTRY_FOLD,
                                 .row = rows[0],
                                 .text = ms_arena_printf(filler->plan->arena, format, count)});
}

/* Debug and CFI rows are strewn among the others, so one fold at the end holds them all. */
static void sort_rows(Filler *filler, MsBox *box, const MsBlockLifetime *block, bool is_open) {
  g_ptr_array_set_size(filler->rows, 0);
  g_ptr_array_set_size(filler->asides, 0);
  for (MsRow *row = block->first_row; row; row = row->next) {
    const MsInstr *instr = row->form.instr;
    bool is_aside =
        ms_instr_is(instr, MS_OPCODE_META) && !filler->plan->options.unfold_all &&
        (ms_instr_is(instr, MS_OPCODE_DEBUG) || g_str_equal(instr->opcode, "CFI_INSTRUCTION")) &&
        !matters(filler, row);
    box->can_fold |= is_aside && is_open;
    g_ptr_array_add(is_aside && !is_open ? filler->asides : filler->rows, row);
  }
}

static void add_rows(Filler *filler, MsBox *box, const MsBlockLifetime *block) {
  const MsViewOptions *options = &filler->plan->options;
  bool is_open = ms_block_set_has(options->unfolded, box->block);
  sort_rows(filler, box, block, is_open);
  MsRow *const *rows = (MsRow *const *)filler->rows->pdata;
  const bool *kept = choose_rows(filler);
  for (uint32_t i = 0; i < filler->rows->len;) {
    uint32_t dull = 0;
    while (i + dull < filler->rows->len && !kept[i + dull])
      dull++;
    bool folds = dull >= LEAST_FOLD && !options->unfold_all;
    box->can_fold |= folds && is_open;
    if (folds && !is_open) {
      add_fold(filler, rows + i, dull, true);
      i += dull;
      continue;
    }
    for (uint32_t end = i + MAX(dull, 1); i < end; i++)
      add_row(filler, rows[i]);
  }
  if (filler->asides->len > 0)
    add_fold(filler, (MsRow *const *)filler->asides->pdata, filler->asides->len, false);
}

char *ms_list_live_ins(const MsBlock *block, size_t enough) {
  GString *text = g_string_new("liveins:");
  for (uint32_t i = 0; i < block->n_live_ins && text->len < enough; i++) {
    const MsLiveIn *live_in = &block->live_ins[i];
    g_string_append(g_string_append(text, i ? ", $" : " $"), live_in->name);
    if (live_in->lane_mask)
      g_string_append(g_string_append_c(text, ':'), live_in->lane_mask);
  }
  return g_string_free(text, false);
}

static bool live_ins_differ(const MsBlock *a, const MsBlock *b) {
  if (a->n_live_ins != b->n_live_ins)
    return true;
  for (uint32_t i = 0; i < a->n_live_ins; i++)
    if (a->live_ins[i].reg != b->live_ins[i].reg ||
        g_strcmp0(a->live_ins[i].lane_mask, b->live_ins[i].lane_mask) != 0)
      return true;
  return false;
}

static const char *describe_head(const MsScenePlan *plan, const MsHead *head,
                                 bool with_attributes) {
  const MsBlock *block = head->block;
  const char *attributes = with_attributes                  ? block->attributes
                           : ms_block_is_landing_pad(block) ? "landing-pad"
                                                            : NULL;
  if (!block->ir_name && !attributes)
    return NULL;
  g_autoptr(GString) text = g_string_new(block->ir_name);
  if (attributes)
    g_string_append_printf(text, text->len ? " (%s)" : "(%s)", attributes);
  return ms_text_fit(plan->arena, text->str, MS_FONT_SMALL_CODE,
                     within_wrap(plan, NAME_ROOM + DETAIL_WIDTH) - NAME_ROOM);
}

/* Attributes and live-ins are routine, unless they are what changed. */
static void add_head(Filler *filler, const MsBox *box, MsBlockLifetime *block) {
  const MsScenePlan *plan = filler->plan;
  const MsBlock *first = block->head.block;
  const MsHead *last = ms_block_head(block, MS_NEVER);
  bool changed = ms_weight_shows(last->weight, &plan->options);
  bool attributes = plan->options.show_routine ||
                    (changed && g_strcmp0(first->attributes, last->block->attributes) != 0);
  bool live_ins =
      (plan->options.show_routine && first->n_live_ins + last->block->n_live_ins > 0) ||
      (changed && !plan->options.hide_flag_changes && live_ins_differ(first, last->block));
  for (MsHead *head = &block->head; head; head = head->next) {
    head->detail = describe_head(plan, head, attributes);
    g_autofree char *list = live_ins ? ms_list_live_ins(head->block, LIVE_INS_WIDTH) : NULL;
    if (list)
      head->live_ins =
          ms_text_fit(plan->arena, list, MS_FONT_SMALL_CODE, within_wrap(plan, LIVE_INS_WIDTH));
  }
  /* Now that the head has its words. No row has been given its entry yet. */
  if (ms_box_wraps_head(plan, box))
    g_array_prepend_vals(filler->entries, &(MsBoxEntry){MS_ENTRY_FLOW}, 1);
  if (live_ins)
    add_entry(filler, (MsBoxEntry){MS_ENTRY_LIVE_INS});
}

static void add_lane_strips(Filler *filler, MsBlockId id) {
  const MsTimedMark *timed_marks = filler->plan->timed_marks.of_block[id];
  bool used[UINT8_MAX + 1] = {0};
  for (const MsTimedMark *timed = timed_marks; timed; timed = timed->next)
    used[timed->mark.slot] |= timed->mark.kind == MS_MARK_BLOCK_LANES;
  for (uint32_t slot = 0; timed_marks && slot <= UINT8_MAX; slot++)
    if (used[slot])
      add_entry(filler, (MsBoxEntry){MS_ENTRY_LANES, .slot = slot});
}

static void fill_block(Filler *filler, MsBox *box) {
  MsBlockLifetime *block = &filler->plan->lifetimes.blocks[box->block];
  add_notes(filler, MS_ELEMENT_BLOCK, box->block, NULL);
  add_lane_strips(filler, box->block);
  add_head(filler, box, block);
  add_rows(filler, box, block);
  add_notes(filler, MS_ELEMENT_EDGE, box->block, NULL);
}

static void add_count(Filler *filler, const char *format, uint32_t count) {
  const char *text = ms_arena_printf(filler->plan->arena, format, count);
  add_entry(filler, (MsBoxEntry){MS_ENTRY_SUMMARY, .text = text});
}

static void fill_group(Filler *filler, uint32_t index) {
  const MsScenePlan *plan = filler->plan;
  uint32_t n_blocks = ms_buckets_size(&filler->members, index);
  uint32_t n_changed = 0;
  for (uint32_t i = 0; i < n_blocks; i++) {
    MsBlockId id = filler->members.members[filler->members.start[index] + i];
    for (const MsRow *row = plan->lifetimes.blocks[id].first_row; row; row = row->next)
      n_changed += !row->went_to && ms_row_changes(row, &plan->options);
  }
  if (ms_box_wraps_head(plan, &plan->boxes[index]))
    add_entry(filler, (MsBoxEntry){MS_ENTRY_FLOW});
  add_count(filler, g_dngettext(GETTEXT_PACKAGE, "%u block", "%u blocks", n_blocks), n_blocks);
  if (n_changed > 0)
    add_count(filler, g_dngettext(GETTEXT_PACKAGE, "%u change", "%u changes", n_changed),
              n_changed);
  add_notes(filler, MS_ELEMENT_BLOCK, plan->boxes[index].block, NULL);
}

static bool is_steady(const MsBox *box) {
  for (uint32_t i = 0; i < box->n_entries; i++) {
    const MsBoxEntry *entry = &box->entries[i];
    if (entry->kind == MS_ENTRY_LANES ||
        (entry->row && (entry->row->life.born > 0 || entry->row->life.died != MS_NEVER)))
      return false;
  }
  return true;
}

void ms_plan_fill_boxes(MsScenePlan *plan) {
  g_autoptr(MsRowTextMaker) lines = ms_row_text_maker_new(plan->arena, plan->stage, &plan->options);
  g_autoptr(GArray) entries = g_array_sized_new(false, false, sizeof(MsBoxEntry), LONG_BLOCK);
  g_autoptr(GArray) kept = g_array_new(false, true, sizeof(bool));
  g_autofree bool *pointed_at = g_new(bool, plan->lifetimes.n_instr_ids);
  g_autoptr(GHashTable) notes =
      g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
  g_auto(MsBuckets) members =
      ms_buckets_sort(plan->box_of, plan->lifetimes.n_block_ids, plan->n_boxes);
  g_autoptr(GPtrArray) rows = g_ptr_array_new();
  g_autoptr(GPtrArray) asides = g_ptr_array_new();
  Filler filler = {.plan = plan,
                   .lines = lines,
                   .entries = entries,
                   .rows = rows,
                   .asides = asides,
                   .kept = kept,
                   .pointed_at = pointed_at,
                   .notes = notes,
                   .members = members};
  find_pointed_at(&filler);
  index_notes(&filler);

  for (uint32_t i = 0; i < plan->n_boxes; i++) {
    MsBox *box = &plan->boxes[i];
    g_array_set_size(entries, 0);
    if (box->group)
      fill_group(&filler, i);
    else
      fill_block(&filler, box);
    box->n_entries = entries->len;
    box->entries = ms_arena_memdup(plan->arena, entries->data, entries->len * sizeof(MsBoxEntry));
    box->steady = is_steady(box);
    box->counts = ms_box_count_rows(plan->arena, box);
    box->size = ms_box_measure(plan, box);
  }
}
