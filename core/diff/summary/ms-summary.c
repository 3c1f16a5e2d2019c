#include "diff/summary/ms-summary-private.h"

#include <glib/gi18n-lib.h>

/* The rarest rewrites are told by their verbs alone until there are no more lines than the first,
 * but the commonest few always keep their own. */
enum {
  MOST_LINES = 10,
  FEWEST_NAMED = 4,
};

void ms_summary_add_line(MsSummaryDraft *draft, const char *rule, char *title,
                         const GArray *instances) {
  MsSummaryLine line = {.rule = rule,
                        .title = ms_arena_strdup(draft->arena, title),
                        .n_instances = instances->len,
                        .instances = ms_arena_memdup(draft->arena, instances->data,
                                                     instances->len * sizeof(MsInstance))};
  g_array_append_val(draft->lines, line);
  g_free(title);
}

/* Steps that are about no instruction. */

typedef enum {
  BLOCKS_ADDED,
  BLOCKS_REMOVED,
  BLOCKS_MOVED,
  BLOCKS_CHANGED,
  N_BLOCK_FATES,
} BlockFate;

static BlockFate fate_of(const MsBlockEdit *edit) {
  if (!edit->old || !edit->new)
    return edit->new ? BLOCKS_ADDED : BLOCKS_REMOVED;
  return edit->from != edit->to ? BLOCKS_MOVED : BLOCKS_CHANGED;
}

static const char *fate_format(BlockFate fate, uint32_t n) {
  switch (fate) {
  case BLOCKS_ADDED:
    return g_dngettext(GETTEXT_PACKAGE, "%u block is added", "%u blocks are added", n);
  case BLOCKS_REMOVED:
    return g_dngettext(GETTEXT_PACKAGE, "%u block is removed", "%u blocks are removed", n);
  case BLOCKS_MOVED:
    return g_dngettext(GETTEXT_PACKAGE, "%u block moves", "%u blocks move", n);
  default:
    return g_dngettext(GETTEXT_PACKAGE, "%u block gets other edges or attributes",
                       "%u blocks get other edges or attributes", n);
  }
}

/* A step that adds or removes blocks also reroutes their neighbours, which is not told apart. */
static BlockFate count_blocks(const MsStep *step, uint32_t *count) {
  uint32_t counts[N_BLOCK_FATES + 1] = {0};
  for (const MsEdit *edit = step->edits; edit < step->edits + step->n_edits; edit++)
    if (edit->of_block && edit->weight == MS_WEIGHT_REAL)
      counts[fate_of(&edit->block)]++;
  BlockFate fate = BLOCKS_ADDED;
  while (fate < N_BLOCK_FATES && counts[fate] == 0)
    fate++;
  *count = counts[fate];
  return fate;
}

static void tell_blocks(MsSummaryDraft *draft, BlockFate fate) {
  static const char *const rules[] = {[BLOCKS_ADDED] = "blocks-added",
                                      [BLOCKS_REMOVED] = "blocks-removed",
                                      [BLOCKS_MOVED] = "blocks-moved",
                                      [BLOCKS_CHANGED] = "blocks-changed"};
  const MsStage *stage = draft->stage;
  g_autoptr(GArray) instances = g_array_new(false, false, sizeof(MsInstance));
  uint32_t total = 0;
  for (uint32_t i = 0, count = 0; i < stage->n_steps; i++) {
    if (stage->steps[i].instr != MS_NO_ID || count_blocks(&stage->steps[i], &count) != fate)
      continue;
    g_array_append_vals(instances, &(MsInstance){.step = i, .block = stage->steps[i].block}, 1);
    total += count;
  }
  if (total == 1)
    ms_summary_add_line(draft, rules[fate],
                        g_strdup(stage->steps[g_array_index(instances, MsInstance, 0).step].title),
                        instances);
  else if (total > 1)
    ms_summary_add_line(draft, rules[fate], g_strdup_printf(fate_format(fate, total), total),
                        instances);
}

/* Objects, flags and numbers have one step each. */
static void tell_the_rest(MsSummaryDraft *draft) {
  for (uint32_t i = 0, count = 0; i < draft->stage->n_steps; i++) {
    const MsStep *step = &draft->stage->steps[i];
    if (step->instr != MS_NO_ID || count_blocks(step, &count) != N_BLOCK_FATES)
      continue;
    g_autoptr(GArray) instances = g_array_new(false, false, sizeof(MsInstance));
    g_array_append_vals(instances, &(MsInstance){.step = i, .block = step->block}, 1);
    ms_summary_add_line(draft, step->rule, g_strdup(step->title), instances);
  }
}

/* Instructions. */

typedef struct {
  MsRewrite rewrite; /* First, as the group is its own key. */
  GArray *instances;
  uint32_t first; /* The index of its first occurrence. */
} Group;

static void group_free(void *data) {
  g_array_unref(((Group *)data)->instances);
  g_free(data);
}

static int compare_groups(const void *a, const void *b) {
  const Group *x = *(Group *const *)a;
  const Group *y = *(Group *const *)b;
  if (x->instances->len != y->instances->len)
    return x->instances->len > y->instances->len ? -1 : 1;
  return x->first < y->first ? -1 : 1;
}

/* The largest first. */
static GPtrArray *group_rewrites(const GArray *rewrites) {
  GPtrArray *groups = g_ptr_array_new_with_free_func(group_free);
  g_autoptr(GHashTable) known = g_hash_table_new(ms_rewrite_hash, ms_rewrite_equal);
  for (uint32_t i = 0; i < rewrites->len; i++) {
    const MsOccurrence *occurrence = &g_array_index(rewrites, MsOccurrence, i);
    Group *group = g_hash_table_lookup(known, &occurrence->rewrite);
    if (!group) {
      group = g_new(Group, 1);
      *group = (Group){.rewrite = occurrence->rewrite,
                       .instances = g_array_new(false, false, sizeof(MsInstance)),
                       .first = i};
      g_hash_table_add(known, group);
      g_ptr_array_add(groups, group);
    }
    g_array_append_val(group->instances, occurrence->instance);
  }
  g_ptr_array_sort(groups, compare_groups);
  return groups;
}

static uint32_t count_named(const GPtrArray *groups, uint32_t room) {
  uint32_t n_named = groups->len;
  uint32_t verbs_left = 0;
  for (; n_named > FEWEST_NAMED && n_named + __builtin_popcount(verbs_left) > room; n_named--)
    verbs_left |= 1U << ((const Group *)groups->pdata[n_named - 1])->rewrite.verb;
  return n_named;
}

/* "3 instructions" says less than the one opcode that they have. */
static void tell_group(MsSummaryDraft *draft, MsRewrite rewrite, const GArray *instances,
                       bool others) {
  const MsInstance *all = &g_array_index(instances, MsInstance, 0);
  const char *opcode = (all->old ? all->old : all->new)->opcode;
  for (uint32_t i = 1; opcode && i < instances->len; i++)
    opcode = g_str_equal(opcode, (all[i].old ? all[i].old : all[i].new)->opcode) ? opcode : NULL;
  if (rewrite.noun == MS_NOUN_INSTRUCTION && !rewrite.opcode)
    rewrite.opcode = opcode;
  ms_summary_add_line(draft, ms_verb_rule(rewrite.verb),
                      ms_rewrite_say(rewrite, instances->len, others), instances);
}

static int compare_steps(const void *a, const void *b) {
  uint32_t x = ((const MsInstance *)a)->step;
  uint32_t y = ((const MsInstance *)b)->step;
  return (x > y) - (x < y);
}

static void tell_rewrites(MsSummaryDraft *draft, const GArray *rewrites) {
  g_autoptr(GPtrArray) groups = group_rewrites(rewrites);
  uint32_t n_named = count_named(groups, MOST_LINES - MIN(draft->lines->len, MOST_LINES));
  uint32_t n_of_verb[MS_N_VERBS] = {0};
  for (uint32_t i = 0; i < groups->len; i++)
    n_of_verb[((const Group *)groups->pdata[i])->rewrite.verb]++;

  /* A group of no particular instruction goes with the rest of its verb, and so is told last. */
  Group *rest[MS_N_VERBS] = {0};
  uint32_t n_told[MS_N_VERBS] = {0};
  for (uint32_t i = 0; i < groups->len; i++) {
    Group *group = groups->pdata[i];
    MsRewrite rewrite = group->rewrite;
    bool is_vague =
        rewrite.noun == MS_NOUN_INSTRUCTION && !rewrite.opcode && n_of_verb[rewrite.verb] > 1;
    if (i < n_named && !is_vague) {
      tell_group(draft, rewrite, group->instances, false);
      n_told[rewrite.verb]++;
    } else if (!rest[rewrite.verb]) {
      rest[rewrite.verb] = group;
    } else {
      rest[rewrite.verb]->rewrite = (MsRewrite){.verb = rewrite.verb};
      g_array_append_vals(rest[rewrite.verb]->instances, group->instances->data,
                          group->instances->len);
    }
  }
  for (MsRewriteVerb verb = 0; verb < MS_N_VERBS; verb++) {
    if (!rest[verb])
      continue;
    g_array_sort(rest[verb]->instances, compare_steps);
    tell_group(draft, rest[verb]->rewrite, rest[verb]->instances,
               n_told[verb] > 0 && rest[verb]->rewrite.noun == MS_NOUN_INSTRUCTION);
  }
}

/* Between two languages every row is replaced, which is one thing to tell. */
static void tell_translation(MsSummaryDraft *draft) {
  const MsStage *stage = draft->stage;
  g_autoptr(GArray) blocks = g_array_new(false, false, sizeof(MsInstance));
  for (uint32_t i = 0; i < stage->n_steps; i++)
    if (g_str_equal(stage->steps[i].rule, MS_RULE_TRANSLATED))
      g_array_append_vals(blocks, &(MsInstance){.step = i, .block = stage->steps[i].block}, 1);
  uint32_t count = ms_function_count_instrs(stage->before);
  if (blocks->len > 0)
    ms_summary_add_line(draft, MS_RULE_TRANSLATED,
                        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u instruction becomes %u",
                                                    "%u instructions become %u", count),
                                        count, ms_function_count_instrs(stage->after)),
                        blocks);
  tell_blocks(draft, BLOCKS_ADDED);
  tell_blocks(draft, BLOCKS_REMOVED);
}

static void tell_changes(MsSummaryDraft *draft) {
  g_autoptr(GArray) rewrites = ms_summary_find_rewrites(draft->stage);
  for (BlockFate fate = 0; fate < N_BLOCK_FATES; fate++)
    tell_blocks(draft, fate);
  ms_summary_tell_spills(draft, rewrites);
  tell_rewrites(draft, rewrites);
}

static bool translates(const MsStage *stage) {
  for (uint32_t i = 0; i < stage->n_steps; i++)
    if (g_str_equal(stage->steps[i].rule, MS_RULE_TRANSLATED))
      return true;
  return false;
}

MsSummary *ms_summary_new(MsStage *stage) {
  if (stage->revision || stage->n_steps == 0 || stage->n_edits + stage->n_object_pairs == 0)
    return NULL;
  MsArena *arena = ms_arena_new();
  ms_arena_borrow(arena, stage->arena);
  g_autoptr(GArray) lines = g_array_new(false, false, sizeof(MsSummaryLine));
  MsSummaryDraft draft = {.stage = stage, .arena = arena, .lines = lines};
  (translates(stage) ? tell_translation : tell_changes)(&draft);
  tell_the_rest(&draft);

  MsSummary summary = {.arena = arena,
                       .wording.stage = stage,
                       .n_lines = lines->len,
                       .lines =
                           ms_arena_memdup(arena, lines->data, lines->len * sizeof(MsSummaryLine))};
  return ms_arena_memdup(arena, &summary, sizeof summary);
}

void ms_summary_free(MsSummary *summary) {
  ms_wording_clear(&summary->wording);
  ms_arena_unref(summary->arena);
}

char *ms_summary_describe(MsSummary *summary, const MsInstance *instance) {
  const MsStage *stage = summary->wording.stage;
  const MsStep *step = &stage->steps[instance->step];
  const MsInstr *instr = ms_instance_instr(instance);
  if (instance->text || !instr)
    return g_strdup(instance->text ? instance->text : step->sentence);
  const MsBlock *block = ms_function_block(stage->after, instance->block);
  bool is_rewritten = instance->old && instance->new && !g_str_equal(step->rule, "moved");
  g_autofree char *what = is_rewritten
                              ? ms_describe_change(&summary->wording, instance->old, instance->new)
                              : ms_name_with_result(instr);
  return g_strdup_printf(
      "%s: %s", (block ? block : ms_function_block(stage->before, instance->block))->label, what);
}
