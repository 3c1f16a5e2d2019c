/* Works out what each node of an outline says, and how often each wire is taken. */
#include "scene/outline/ms-outline.h"

#include "analysis/ms-cfg.h"
#include "analysis/ms-frequencies.h"
#include "layout/ms-sort.h"
#include "scene/ms-text-metrics.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum {
  LEAST_WIDTH = 80,
  WIDTH_STEP = 16, /* So that sides stand on the layout's grid. */
  TEXT_GAP = 6,
  NOTE_WIDTH = 170,
  MOST_NOTE_LINES = 4,
};

/* Ticks, each with the box that it is for, on their way into lists. */
typedef struct {
  GArray *boxes;
  GArray *ticks;
} Events;

static Events start_events(void) {
  return (Events){g_array_new(false, false, sizeof(uint32_t)),
                  g_array_new(false, false, sizeof(uint32_t))};
}

static void add_event(Events *events, uint32_t box, uint32_t tick) {
  g_array_append_val(events->boxes, box);
  g_array_append_val(events->ticks, tick);
}

/* A list for each box, for the caller to free. Uses up the events. */
static MsTickList *list_events(MsScenePlan *plan, Events events) {
  g_autoptr(GArray) boxes = events.boxes;
  g_autoptr(GArray) ticks = events.ticks;
  g_auto(MsBuckets) sorted = ms_buckets_sort((void *)boxes->data, boxes->len, plan->n_boxes);
  MsTickList *lists = g_new0(MsTickList, plan->n_boxes);
  for (uint32_t box = 0; box < plan->n_boxes; box++) {
    uint32_t count = ms_buckets_size(&sorted, box);
    uint32_t *own = ms_arena_new0(plan->arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
      own[i] = g_array_index(ticks, uint32_t, sorted.members[sorted.start[box] + i]);
    ms_sort_values(own, count);
    lists[box] = (MsTickList){own, count};
  }
  return lists;
}

/* The sign that a row ends with, and since when; 0 if it does not count. An instruction that moves
 * to another block counts in both. */
static MsLegendKeys final_sign(const MsRow *row, const MsViewOptions *options, uint32_t *tick) {
  bool gone = row->life.died != MS_NEVER;
  *tick = gone ? row->life.died : row->life.born;
  if (gone)
    return !row->leaves_ghost ? 0 : row->went_to ? MS_LEGEND_MOVED : MS_LEGEND_REMOVED;
  if (!row->original)
    return MS_LEGEND_ADDED;
  const MsRowVersion *last = ms_row_version(row, MS_NEVER);
  if (!ms_weight_shows(last->weight, options))
    return row->moved ? MS_LEGEND_MOVED : 0;
  for (const MsRowVersion *form = &row->form; !row->moved && *tick == 0; form = form->next)
    *tick = form == last || ms_weight_shows(form->weight, options) ? MAX(form->tick, 1) : 0;
  return MS_LEGEND_CHANGED;
}

static void read_rows(MsScenePlan *plan, MsOutlineNode *nodes) {
  Events events = start_events();
  for (MsBlockId id = 0; id < plan->lifetimes.n_block_ids; id++) {
    uint32_t box = plan->box_of[id];
    const MsRow *row = box == MS_NO_NODE ? NULL : plan->lifetimes.blocks[id].first_row;
    for (uint32_t tick; row; row = row->next) {
      MsLegendKeys sign = final_sign(row, &plan->options, &tick);
      if (!sign)
        continue;
      add_event(&events, box, tick);
      nodes[box].sign = !nodes[box].sign || nodes[box].sign == sign ? sign : MS_LEGEND_CHANGED;
    }
  }
  g_autofree MsTickList *lists = list_events(plan, events);
  for (uint32_t box = 0; box < plan->n_boxes; box++)
    nodes[box].changes = lists[box];
}

static uint32_t box_of_instr(const MsScenePlan *plan, MsInstrId id, uint32_t tick) {
  const MsRow *row = ms_lifetimes_row(&plan->lifetimes, id, tick);
  return row ? plan->box_of[row->block] : MS_NO_NODE;
}

static void read_steps(MsScenePlan *plan, MsOutlineNode *nodes) {
  Events events = start_events();
  for (uint32_t tick = 1; tick <= plan->stage->n_steps; tick++) {
    const MsStep *step = &plan->stage->steps[tick - 1];
    add_event(&events, ms_plan_box_of(plan, step->block), tick);
    add_event(&events, box_of_instr(plan, step->instr, tick), tick);
    for (uint32_t i = 0; i < step->n_edits; i++) {
      const MsEdit *edit = &step->edits[i];
      uint32_t subject = ms_edit_subject(edit);
      if (edit->weight != MS_WEIGHT_RENAMING)
        add_event(&events,
                  edit->of_block ? ms_plan_box_of(plan, subject)
                                 : box_of_instr(plan, subject, tick),
                  tick);
    }
  }
  g_autofree MsTickList *lists = list_events(plan, events);
  for (uint32_t box = 0; box < plan->n_boxes; box++)
    nodes[box].steps = lists[box];
}

static void read_highlights(const MsScenePlan *plan, MsOutlineNode *nodes) {
  for (uint32_t i = 0; i < plan->options.n_marks; i++) {
    const MsMark *mark = &plan->options.marks[i];
    bool on_row = mark->kind == MS_MARK_ROW || mark->kind == MS_MARK_OPERAND;
    uint32_t box = on_row ? box_of_instr(plan, mark->instr, MS_NEVER) : MS_NO_NODE;
    if (box != MS_NO_NODE && mark->slot == MS_HIGHLIGHT_SLOT)
      nodes[box].highlight = mark->tone;
  }
}

/* A node has room for the start of its notes. */
static void read_notes(MsScenePlan *plan, MsOutlineNode *nodes) {
  for (uint32_t i = 0; i < plan->options.n_notes; i++) {
    const MsNote *note = &plan->options.notes[i];
    uint32_t box =
        ms_plan_box_of(plan, ms_scene_plan_block_of(plan, note->element, MS_MOMENT_FINISHED));
    if (box == MS_NO_NODE || !note->text)
      continue;
    MsOutlineNode *node = &nodes[box];
    if (!node->note_lines)
      node->note_lines = ms_arena_new0(plan->arena, const char *, MOST_NOTE_LINES + 1);
    g_autoptr(GPtrArray) lines =
        ms_text_wrap(plan->arena, note->text, MS_FONT_NODE_TEXT, NOTE_WIDTH);
    for (uint32_t l = 0; l < lines->len && node->n_note_lines <= MOST_NOTE_LINES; l++) {
      uint32_t at = node->n_note_lines++;
      node->note_lines[at] = at < MOST_NOTE_LINES ? lines->pdata[l] : "…";
    }
  }
}

static bool writes_exec(const MsInstr *instr) {
  for (uint32_t i = 0; i < instr->n_operands; i++)
    if (ms_operand_is_def(&instr->operands[i]) && ms_reg_is_physical(instr->operands[i].reg) &&
        g_str_has_prefix(instr->operands[i].text, "exec"))
      return true;
  return false;
}

/* A terminator that writes EXEC, as SI_IF and SI_LOOP do, parts the lanes. A branch on EXEC does so
 * only after such a write, since llc also uses it for a uniform branch that is always taken. */
static bool diverges(const MsBlock *block) {
  bool masked = false;
  for (uint32_t i = 0; block && block->n_successors > 1 && i < block->n_instrs; i++) {
    const MsInstr *instr = block->instrs[i];
    masked |= writes_exec(instr);
    if (masked && (g_str_has_prefix(instr->opcode, "S_CBRANCH_EXEC") ||
                   (ms_instr_is(instr, MS_OPCODE_TERMINATOR) && writes_exec(instr) &&
                    g_str_has_prefix(instr->opcode, "SI_"))))
      return true;
  }
  return false;
}

static void mark_irreducible(const MsScenePlan *plan, const MsFunction *function,
                             MsOutlineNode *nodes) {
  g_autoptr(MsGraph) graph = ms_cfg_new(function);
  g_autoptr(MsLoopForest) forest = ms_loop_forest_new(graph);
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    uint32_t box = plan->box_of[function->blocks[b]->id];
    if (box != MS_NO_NODE && forest->loop_of[b] != MS_NO_LOOP)
      nodes[box].in_irreducible_loop |= forest->loops[forest->loop_of[b]].irreducible;
  }
}

static const char *summarize(MsScenePlan *plan, const MsBuckets *members, uint32_t box) {
  const MsGraph *graph = plan->grouping.graph;
  uint32_t n_blocks = ms_buckets_size(members, box);
  uint32_t n_ifs = 0, n_cases = 0;
  for (uint32_t i = members->start[box]; i < members->start[box + 1]; i++) {
    uint32_t node = plan->grouping.node_of[members->members[i]];
    n_ifs += ms_graph_n_succs(graph, node) == 2;
    n_cases += ms_outline_is_case(graph, node);
  }
  const char *blocks = ms_arena_printf(
      plan->arena, g_dngettext(GETTEXT_PACKAGE, "%u block", "%u blocks", n_blocks), n_blocks);
  g_autofree char *shape =
      plan->boxes[box].group == MS_GROUP_LOOP
          ? g_strdup(ms_box_name_loop(plan->arena, &plan->boxes[box]))
      : n_cases > 1
          ? g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u case", "%u cases", n_cases), n_cases)
      : n_ifs > 0 ? g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u if", "%u ifs", n_ifs), n_ifs)
                  : NULL;
  /* Translators: as in "3 ifs, 7 blocks". */
  return shape ? ms_arena_printf(plan->arena, C_("fold", "%s, %s"), shape, blocks) : blocks;
}

static double head_width(const MsScenePlan *plan, const MsBox *box, const MsOutlineNode *node) {
  const MsBlockLifetime *block = &plan->lifetimes.blocks[box->block];
  double name = node->summary ? ms_text_width(node->summary, MS_FONT_NODE_TEXT) : 0;
  for (const MsHead *head = &block->head; head && !node->summary; head = head->next)
    name = MAX(name, ms_text_width(head->block->label, MS_FONT_NODE_NAME));
  char count[32];
  g_snprintf(count, sizeof count, "%s~%u", box->changes.finding_tick != MS_NEVER ? "! " : "",
             node->changes.count);
  double line = node->line ? ms_text_width(node->line, MS_FONT_NODE_TEXT) : 0;
  bool signed_name = block->life.born > 0 || block->life.died != MS_NEVER;
  return name + (signed_name ? ms_text_width("+", MS_FONT_NODE_NAME) : 0) +
         (node->summary && !box->changes.kinds
              ? 0
              : TEXT_GAP + MAX(line, ms_text_width(count, MS_FONT_NODE_COUNT)));
}

/* Blocks are all as wide as the widest, which reads as one column. */
static void measure(MsScenePlan *plan, const MsOutlineNode *nodes) {
  double usual = 0;
  for (uint32_t i = 0; i < plan->n_boxes; i++)
    if (!nodes[i].summary)
      usual = MAX(usual, head_width(plan, &plan->boxes[i], &nodes[i]));
  for (uint32_t i = 0; i < plan->n_boxes; i++) {
    const MsOutlineNode *node = &nodes[i];
    double width = MAX(usual, node->summary ? head_width(plan, &plan->boxes[i], node) : 0);
    for (uint32_t line = 0; line < node->n_note_lines; line++)
      width = MAX(width, ms_text_width(node->note_lines[line], MS_FONT_NODE_TEXT));
    plan->boxes[i].steady = true;
    plan->boxes[i].size = (MsSize){
        WIDTH_STEP * ceil(MAX(width + 2 * MS_NODE_PADDING, LEAST_WIDTH) / WIDTH_STEP),
        MS_NODE_HEIGHT + (node->n_note_lines ? node->n_note_lines * MS_NODE_NOTE_HEIGHT + 4 : 0)};
  }
}

/* By edge of the grouping's graph, as the stage leaves them. For the caller to free. */
static double *find_chances(const MsScenePlan *plan) {
  const MsGrouping *grouping = &plan->grouping;
  const MsGraph *graph = grouping->graph;
  double *chances = g_new0(double, graph->n_edges);
  g_autofree double *to_block = g_new0(double, plan->lifetimes.n_block_ids);
  for (uint32_t node = 0; node < graph->n_nodes; node++) {
    const MsBlock *block =
        ms_block_head(&plan->lifetimes.blocks[grouping->block_of[node]], MS_NEVER)->block;
    g_autofree double *own = g_new(double, block->n_successors);
    ms_block_chances(block, own);
    for (uint32_t i = 0; i < block->n_successors; i++)
      to_block[block->successors[i].block] += own[i];
    for (uint32_t e = graph->succ_start[node]; e < graph->succ_start[node + 1]; e++) {
      chances[e] = to_block[grouping->block_of[graph->succs[e]]];
      to_block[grouping->block_of[graph->succs[e]]] = 0;
    }
  }
  return chances;
}

static void weigh_wires(MsScenePlan *plan, MsOutline *outline) {
  const MsGrouping *grouping = &plan->grouping;
  const MsGraph *graph = grouping->graph;
  g_autofree double *chances = find_chances(plan);
  g_autofree double *runs = ms_frequencies_new(graph, grouping->loops, chances);
  outline->runs = ms_arena_new0(plan->arena, double, plan->n_wires);
  for (uint32_t node = 0; node < graph->n_nodes; node++) {
    for (uint32_t e = graph->succ_start[node]; e < graph->succ_start[node + 1]; e++) {
      const MsWire *wire =
          ms_plan_find_wire(plan, grouping->block_of[node], grouping->block_of[graph->succs[e]]);
      if (!wire)
        continue;
      outline->runs[wire - plan->wires] += runs[node] * chances[e];
      outline->most_runs = MAX(outline->most_runs, outline->runs[wire - plan->wires]);
    }
  }
}

const MsOutline *ms_outline_new(MsScenePlan *plan) {
  MsOutline *outline = ms_arena_new0(plan->arena, MsOutline, 1);
  MsOutlineNode *nodes = outline->nodes = ms_arena_new0(plan->arena, MsOutlineNode, plan->n_boxes);
  g_auto(MsBuckets) members =
      ms_buckets_sort(plan->box_of, plan->lifetimes.n_block_ids, plan->n_boxes);
  for (uint32_t i = 0; i < plan->n_boxes; i++) {
    MsBlockId id = plan->boxes[i].block;
    if (plan->boxes[i].group) {
      nodes[i].summary = summarize(plan, &members, i);
      continue;
    }
    const MsBlock *before = ms_function_block(plan->stage->before, id);
    const MsBlock *after = ms_function_block(plan->stage->after, id);
    nodes[i].diverges[0] = diverges(before ? before : after);
    nodes[i].diverges[1] = after && after != before ? diverges(after) : nodes[i].diverges[0];
    if (plan->boxes[i].line > 0)
      nodes[i].line = ms_arena_printf(plan->arena, _("line %u"), plan->boxes[i].line);
    nodes[i].returns = ms_outline_returns(&plan->lifetimes.blocks[id]);
  }
  for (uint32_t i = 0; i < plan->options.unfolded.count; i++) {
    uint32_t box = ms_plan_box_of(plan, plan->options.unfolded.ids[i]);
    if (box != MS_NO_NODE)
      plan->boxes[box].can_fold = true;
  }
  mark_irreducible(plan, plan->stage->before, nodes);
  if (plan->stage->after != plan->stage->before)
    mark_irreducible(plan, plan->stage->after, nodes);
  read_rows(plan, nodes);
  read_steps(plan, nodes);
  read_highlights(plan, nodes);
  read_notes(plan, nodes);
  measure(plan, nodes);
  weigh_wires(plan, outline);
  return outline;
}
