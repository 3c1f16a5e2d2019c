/* The steps that change the graph. After each of them every edge has a block at both ends, so that
 * any step can be drawn. */
#include "diff/script/ms-script.h"

#include "analysis/ms-cfg.h"

#include <glib/gi18n-lib.h>

/* Neighbours in the layout share a step, up to this many. */
enum {
  BLOCKS_PER_STEP = 4
};

typedef struct {
  MsScript *script;
  MsGraph *old_graph;
  MsGraph *new_graph;
  MsBlockId *old_homes; /* By instruction: its block in `before`, or MS_NO_ID. */
  uint32_t *n_missing;  /* By position in the goal: its successors that are yet to be inserted. */
  bool *rerouted;       /* By position in the goal. */
  GHashTable *labels;   /* Those of the goal. */
} Writer;

/* What became of a block. */
typedef struct {
  const char *rule;
  char *title;
  char *sentence;
} Story;

static bool is_new(const MsScript *script, uint32_t position) {
  return !ms_function_block(script->before, script->goal->blocks[position]->id);
}

static bool is_doomed(const MsScript *script, uint32_t old_position) {
  return !ms_function_block(script->goal, script->before->blocks[old_position]->id);
}

/* MS_NO_ID unless the block at `position` has exactly one. */
static MsBlockId only_predecessor(const MsFunction *function, const MsGraph *graph,
                                  uint32_t position) {
  uint32_t only = ms_graph_only_pred(graph, position);
  return only == MS_NO_NODE ? MS_NO_ID : function->blocks[only]->id;
}

static bool ends_block(const MsInstr *instr) {
  return ms_instr_is(instr, MS_OPCODE_TERMINATOR);
}

/* Gives a block its last edges, with the branches that go with them. */
static void reroute(Writer *writer, uint32_t position) {
  MsScript *script = writer->script;
  const MsBlock *new = script->goal->blocks[position];
  const MsBlock *old = ms_function_block(script->before, new->id);
  if (writer->rerouted[position] || writer->n_missing[position] > 0 ||
      !ms_editor_block(script->editor, new->id))
    return;
  writer->rerouted[position] = true;
  ms_script_replace_head(script, new->id);
  for (uint32_t i = old ? old->n_instrs : 0; i-- > 0 && ends_block(old->instrs[i]);)
    if (script->places[old->instrs[i]->id].block == MS_NO_ID)
      ms_script_remove_row(script, old->instrs[i]->id);
  for (uint32_t i = new->n_instrs; i-- > 0 && ends_block(new->instrs[i]);) {
    ms_script_settle_row(script, (MsGoalPlace){position, i});
    ms_script_replace_row(script, new->instrs[i]->id);
  }
}

static void mark_block(MsScript *script, MsBlockId id, MsTone tone) {
  ms_recorder_mark(script->recorder, &(MsMark){.kind = MS_MARK_BLOCK, .tone = tone, .block = id});
}

/* Begins a step for `count` stories, and frees them. `summary` is the title if they are several. */
static void tell(MsScript *script, Story *stories, uint32_t count, MsBlockId block,
                 const char *summary) {
  ms_script_step(script, stories[0].rule, block, MS_NO_ID);
  ms_recorder_title(script->recorder, "%s", count == 1 ? stories[0].title : summary);
  for (uint32_t i = 0; i < count; i++) {
    ms_recorder_say(script->recorder, "%s", stories[i].sentence);
    g_free(stories[i].title);
    g_free(stories[i].sentence);
  }
}

/* New blocks. */

/* The block of which the new one at `position` is a piece, or MS_NO_ID. An instruction that was
 * only sunk into it does not make it one. */
static MsBlockId find_split_block(const Writer *writer, uint32_t position) {
  const MsScript *script = writer->script;
  const MsBlock *block = script->goal->blocks[position];
  for (uint32_t i = 0; i < block->n_instrs; i++) {
    MsInstrId id = block->instrs[i]->id;
    const MsBlock *home = ms_function_block(script->before, writer->old_homes[id]);
    if (!home || !ms_function_block(script->goal, home->id))
      continue;
    uint32_t last = home->n_instrs - 1;
    bool jumps_away = last > 0 && script->places[home->instrs[last]->id].block == MS_NO_ID;
    if (home->instrs[last - jumps_away]->id == id ||
        (home->instrs[0]->id == id && ms_block_edge_to(block, home->id)))
      return home->id;
  }
  return MS_NO_ID;
}

static Story story_of_new_block(const Writer *writer, uint32_t position) {
  const MsScript *script = writer->script;
  const MsBlock *block = script->goal->blocks[position];
  MsBlockId whole = find_split_block(writer, position);
  MsBlockId from = only_predecessor(script->goal, writer->new_graph, position);

  if (whole != MS_NO_ID) {
    const char *label = ms_script_label(script, whole);
    return (Story){
        "block-split", g_strdup_printf(_("%s is split"), label),
        g_strdup_printf(_("%s is split, and a part of it becomes %s."), label, block->label)};
  }
  if (from != MS_NO_ID && block->n_successors == 1 &&
      ms_block_edge_to(ms_function_block(script->before, from), block->successors[0].block)) {
    const char *start = ms_script_label(script, from);
    const char *end = ms_script_label(script, block->successors[0].block);
    return (Story){"edge-split", g_strdup_printf(_("The edge %s → %s is split"), start, end),
                   g_strdup_printf(_("The edge from %s to %s now passes through the new block %s."),
                                   start, end, block->label)};
  }
  return (Story){"block-added", g_strdup_printf(C_("block", "%s is added"), block->label),
                 g_strdup_printf(_("%s is a new block."), block->label)};
}

/* It goes in without edges if some of them would lead nowhere yet. */
static void insert_block(Writer *writer, uint32_t position) {
  MsScript *script = writer->script;
  MsBlock head = *script->goal->blocks[position];
  bool is_whole = writer->n_missing[position] == 0;
  if (!is_whole)
    head.n_successors = 0;
  script->head_weights[head.id] = is_whole ? MS_UNTOUCHED : MS_WEIGHT_REAL;
  ms_script_settle_block(script, position, &head);
  for (uint32_t i = 0; i < head.n_instrs; i++)
    ms_script_settle_row(script, (MsGoalPlace){position, i});
  mark_block(script, head.id, MS_TONE_FOCUS);
}

static void add_blocks(Writer *writer, uint32_t start, uint32_t count) {
  const MsGraph *graph = writer->new_graph;
  Story stories[BLOCKS_PER_STEP];
  g_autofree char *summary = g_strdup_printf(
      g_dngettext(GETTEXT_PACKAGE, "%u block is added", "%u blocks are added", count), count);

  for (uint32_t i = 0; i < count; i++)
    stories[i] = story_of_new_block(writer, start + i);
  tell(writer->script, stories, count, writer->script->goal->blocks[start]->id, summary);
  for (uint32_t e = graph->pred_start[start]; e < graph->pred_start[start + count]; e++)
    writer->n_missing[graph->preds[e]]--;
  for (uint32_t i = 0; i < count; i++)
    insert_block(writer, start + i);
  for (uint32_t e = graph->pred_start[start]; e < graph->pred_start[start + count]; e++)
    reroute(writer, graph->preds[e]);
}

/* Blocks that go. */

/* The position in the goal of the one block that takes all that is left of `block`, or MS_NO_ID. */
static uint32_t find_heir(const MsScript *script, const MsBlock *block) {
  uint32_t heir = MS_NO_ID;
  for (uint32_t i = 0; i < block->n_instrs; i++) {
    uint32_t home = script->places[block->instrs[i]->id].block;
    if (home != MS_NO_ID && heir != MS_NO_ID && home != heir)
      return MS_NO_ID;
    heir = MIN(heir, home);
  }
  return heir;
}

/* A block that goes may leave its label to another. */
static char *name_block(const Writer *writer, MsBlockId id) {
  const char *label = ms_script_label(writer->script, id);
  bool is_taken =
      !ms_function_block(writer->script->goal, id) && g_hash_table_contains(writer->labels, label);
  return is_taken ? g_strdup_printf(_("%s (old)"), label) : g_strdup(label);
}

static Story story_of_doomed_block(const Writer *writer, uint32_t old_position) {
  const MsScript *script = writer->script;
  const MsGraph *graph = writer->old_graph;
  const MsBlock *block = script->before->blocks[old_position];
  g_autofree char *name = name_block(writer, block->id);
  uint32_t heir = find_heir(script, block);

  if (heir != MS_NO_ID) {
    const char *label = script->goal->blocks[heir]->label;
    return (Story){"blocks-merged", g_strdup_printf(_("%s is merged into %s"), name, label),
                   g_strdup_printf(_("%s is merged into %s."), name, label)};
  }
  Story story = {"block-removed", g_strdup_printf(C_("block", "%s is removed"), name)};
  bool only_leads_on = block->n_successors == 1 &&
                       (block->n_instrs == 0 || ms_instr_is(block->instrs[0], MS_OPCODE_BRANCH));
  g_autofree char *next = only_leads_on ? name_block(writer, block->successors[0].block) : NULL;
  if (old_position > 0 && ms_graph_n_preds(graph, old_position) == 0)
    story.sentence = g_strdup_printf(_("%s is removed. No edge led to it."), name);
  else if (only_leads_on)
    story.sentence = g_strdup_printf(_("%s is removed. It only led on to %s."), name, next);
  else
    story.sentence = g_strdup_printf(_("%s is removed."), name);
  return story;
}

static void cut_edges_into(Writer *writer, uint32_t old_position, uint32_t run_end) {
  MsScript *script = writer->script;
  const MsGraph *graph = writer->old_graph;
  for (uint32_t e = graph->pred_start[old_position]; e < graph->pred_start[old_position + 1]; e++) {
    MsBlockId id = script->before->blocks[graph->preds[e]]->id;
    const MsBlock *head = ms_editor_block(script->editor, id);
    if (!is_doomed(script, graph->preds[e])) {
      reroute(writer, script->goal->block_index[id]);
    } else if (graph->preds[e] >= run_end && head->n_successors > 0) {
      MsBlock cut = *head;
      cut.n_successors = 0;
      ms_script_set_head(script, id, &cut, MS_WEIGHT_REAL);
    }
  }
}

static void remove_block(Writer *writer, const MsBlock *block) {
  MsScript *script = writer->script;
  uint32_t heir = find_heir(script, block);
  for (uint32_t i = 0; i < block->n_instrs; i++) {
    MsInstrId id = block->instrs[i]->id;
    if (script->places[id].block == MS_NO_ID)
      ms_script_remove_row(script, id);
    else
      ms_script_settle_row(script, script->places[id]);
  }
  ms_script_set_head(script, block->id, NULL, MS_WEIGHT_REAL);
  if (heir != MS_NO_ID) {
    reroute(writer, heir);
    mark_block(script, script->goal->blocks[heir]->id, MS_TONE_FOCUS);
  }
}

static void remove_blocks(Writer *writer, uint32_t start, uint32_t count) {
  const MsFunction *before = writer->script->before;
  Story stories[BLOCKS_PER_STEP];
  g_autofree char *summary = g_strdup_printf(
      g_dngettext(GETTEXT_PACKAGE, "%u block is removed", "%u blocks are removed", count), count);

  for (uint32_t i = 0; i < count; i++)
    stories[i] = story_of_doomed_block(writer, start + i);
  tell(writer->script, stories, count, before->blocks[start]->id, summary);
  for (uint32_t i = 0; i < count; i++) {
    cut_edges_into(writer, start + i, start + count);
    remove_block(writer, before->blocks[start + i]);
  }
}

/* The layout. */

static bool is_out_of_place(const MsScript *script, uint32_t position) {
  return !script->settled_blocks[position];
}

static void move_blocks(Writer *writer, uint32_t start, uint32_t count) {
  MsScript *script = writer->script;
  const MsBlock *const *blocks = script->goal->blocks;

  ms_script_step(script, "block-moved", blocks[start]->id, MS_NO_ID);
  if (count == 1)
    ms_recorder_title(script->recorder, C_("block", "%s moves"), blocks[start]->label);
  else
    ms_recorder_title(script->recorder,
                      g_dngettext(GETTEXT_PACKAGE, "%u block moves", "%u blocks move", count),
                      count);
  for (uint32_t b = start; b < start + count; b++) {
    if (b == 0)
      ms_recorder_say(script->recorder, _("%s now comes first in the layout."), blocks[b]->label);
    else
      ms_recorder_say(script->recorder, _("%s now follows %s in the layout."), blocks[b]->label,
                      blocks[b - 1]->label);
    ms_script_settle_block(script, b, NULL);
    mark_block(script, blocks[b]->id, MS_TONE_FOCUS);
  }
}

static void for_each_run(Writer *writer, uint32_t n_blocks,
                         bool (*belongs)(const MsScript *, uint32_t),
                         void (*write)(Writer *, uint32_t start, uint32_t count)) {
  for (uint32_t start = 0; start < n_blocks;) {
    uint32_t count = 0;
    while (count < BLOCKS_PER_STEP && start + count < n_blocks &&
           belongs(writer->script, start + count))
      count++;
    if (count > 0)
      write(writer, start, count);
    start += MAX(count, 1);
  }
}

/* Edges and attributes. */

static char *list_successors(const MsScript *script, const MsBlock *block) {
  GString *list = g_string_new(NULL);
  for (uint32_t i = 0; i < MIN(block->n_successors, BLOCKS_PER_STEP); i++)
    g_string_append_printf(list, "%s%s", i ? ", " : "",
                           ms_script_label(script, block->successors[i].block));
  if (block->n_successors > BLOCKS_PER_STEP)
    g_string_append(list, ", …");
  return g_string_free(list, false);
}

static void change_head(Writer *writer, uint32_t position) {
  MsScript *script = writer->script;
  MsRecorder *recorder = script->recorder;
  const MsBlock *new = script->goal->blocks[position];
  const MsBlock *old = ms_editor_block(script->editor, new->id);
  g_autofree char *was = list_successors(script, old);
  g_autofree char *is = list_successors(script, new);

  if (ms_key_without_numbers(old->attributes) != ms_key_without_numbers(new->attributes)) {
    ms_script_step(script, "block-attributes", new->id, MS_NO_ID);
    ms_recorder_title(recorder, _("The attributes of %s change"), new->label);
    if (new->attributes)
      ms_recorder_say(recorder, _("%s is now marked (%s)."), new->label, new->attributes);
    else
      ms_recorder_say(recorder, _("%s is no longer marked (%s)."), new->label, old->attributes);
  } else {
    ms_script_step(script, "edges-changed", new->id, MS_NO_ID);
    ms_recorder_title(recorder, _("The edges of %s change"), new->label);
    if (new->n_successors == 0)
      ms_recorder_say(recorder, _("%s no longer leads to %s."), new->label, was);
    else
      ms_recorder_say(recorder, _("%s now leads to %s."), new->label, is);
    ms_recorder_fact(recorder, _("Before"), MS_TONE_NEUTRAL, "%s", was);
    ms_recorder_fact(recorder, _("After"), MS_TONE_NEUTRAL, "%s", is);
  }
  mark_block(script, new->id, MS_TONE_FOCUS);
  reroute(writer, position);
}

static bool changes_graph(const MsScript *script) {
  for (uint32_t b = 0; b < script->goal->n_blocks; b++)
    if (is_out_of_place(script, b) ||
        script->head_weights[script->goal->blocks[b]->id] == MS_WEIGHT_REAL)
      return true;
  return script->before->n_blocks != script->goal->n_blocks;
}

void ms_script_write_blocks(MsScript *script) {
  if (!changes_graph(script))
    return;
  const MsFunction *goal = script->goal;
  g_autoptr(MsGraph) old_graph = ms_cfg_new(script->before);
  g_autoptr(MsGraph) new_graph = ms_cfg_new(goal);
  g_autofree MsBlockId *old_homes = g_new(MsBlockId, goal->n_instr_ids + 1);
  g_autofree uint32_t *n_missing = g_new0(uint32_t, goal->n_blocks + 1);
  g_autofree bool *rerouted = g_new0(bool, goal->n_blocks + 1);
  g_autoptr(GHashTable) labels = g_hash_table_new(g_str_hash, g_str_equal);
  Writer writer = {script, old_graph, new_graph, old_homes, n_missing, rerouted, labels};

  for (MsInstrId id = 0; id < goal->n_instr_ids; id++)
    old_homes[id] = ms_editor_instr(script->editor, id)
                        ? ms_editor_position(script->editor, id).block
                        : MS_NO_ID;
  for (uint32_t b = 0; b < goal->n_blocks; b++) {
    g_hash_table_add(labels, (char *)goal->blocks[b]->label);
    for (uint32_t e = new_graph->succ_start[b]; e < new_graph->succ_start[b + 1]; e++)
      n_missing[b] += is_new(script, new_graph->succs[e]);
  }

  ms_recorder_phase(script->recorder, _("Blocks"));
  for_each_run(&writer, goal->n_blocks, is_new, add_blocks);
  for_each_run(&writer, script->before->n_blocks, is_doomed, remove_blocks);
  for_each_run(&writer, goal->n_blocks, is_out_of_place, move_blocks);
  for (uint32_t b = 0; b < goal->n_blocks; b++)
    if (script->head_weights[goal->blocks[b]->id] == MS_WEIGHT_REAL)
      change_head(&writer, b);
}
