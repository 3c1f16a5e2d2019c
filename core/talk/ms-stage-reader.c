#include "talk/ms-stage-reader.h"

#include "base/ms-error.h"
#include "base/ms-limits.h"
#include "timeline/ms-stages.h"

#include <glib/gi18n-lib.h>

/* Holds a reference to its function. */
typedef struct {
  MsFunctionRecord record;
  MsFunction *function;
} Function;

typedef struct {
  MsFieldReader *fields;
  GHashTable *functions; /* From an id to its Function. */
  uint64_t n_rows;       /* Of the stages weighed so far. */
} Reader;

static void function_free(void *data) {
  ms_function_unref(((Function *)data)->function);
  g_free(data);
}

/* Turns an error in a function's own text into one at the same place in the file. */
static bool fail_in_mir(Reader *reader, const yaml_node_t *node, const GError *error) {
  const MsPlace *place = ms_error_get_place(error);
  const yaml_node_t *mir = ms_read_member(reader->fields, node, "mir");
  yaml_mark_t mark = mir->start_mark;
  if (place && mir->data.scalar.style == YAML_LITERAL_SCALAR_STYLE) {
    mark.line += place->line;
    mark.column = node->start_mark.column + 2 + place->column - 1;
  }
  return ms_read_fail(reader->fields, mark, "%s", error->message);
}

static bool check_new_id(Reader *reader, GHashTable *taken, const yaml_node_t *node,
                         const char *id) {
  return !g_hash_table_contains(taken, id) ||
         ms_read_fail(reader->fields, node->start_mark, _("“%s” is given twice"), id);
}

static bool read_function(const yaml_node_t *node, void *data) {
  Reader *reader = data;
  MsFunctionRecord record = {0};
  if (!ms_read_check_keys(reader->fields, node, ms_function_fields, NULL) ||
      !ms_read_fields(reader->fields, node, ms_function_fields, &record) ||
      !check_new_id(reader, reader->functions, node, record.id))
    return false;
  g_autoptr(GError) error = NULL;
  MsFunction *function = ms_function_record_parse(&record, reader->fields->arena, &error);
  if (!function)
    return fail_in_mir(reader, node, error);
  Function read = {.record = record, .function = function};
  return g_hash_table_insert(reader->functions, (char *)record.id, g_memdup2(&read, sizeof read));
}

static uint64_t count_rows_after(uint64_t n_rows, const MsKeptResult *result) {
  for (uint32_t i = 0; i < result->n_changes; i++) {
    for (const char *at = result->changes[i].text; at && *at; at++)
      n_rows += *at == '\n';
    n_rows -= MIN(n_rows, result->changes[i].n_removed);
  }
  return n_rows;
}

/* A short list of stages can name one long function many times over, and so can its results. */
static bool weigh_stage(const yaml_node_t *node, void *data) {
  Reader *reader = data;
  MsStageRecord record = {0};
  if (!ms_read_check_keys(reader->fields, node, ms_stage_fields, ms_stage_contents_fields) ||
      !ms_read_fields(reader->fields, node, ms_stage_fields, &record))
    return false;
  const char *ids[] = {record.before, record.after};
  uint64_t n_rows = 0;
  for (size_t i = 0; i < G_N_ELEMENTS(ids) && ids[i]; i++) {
    const Function *named = g_hash_table_lookup(reader->functions, ids[i]);
    if (!named)
      return ms_read_fail(reader->fields, node->start_mark, _("no function has the id “%s”"),
                          ids[i]);
    reader->n_rows += named->function->n_blocks + named->function->n_instr_ids;
    n_rows = i == 0 ? named->function->n_blocks + named->function->n_instr_ids : n_rows;
  }
  for (uint32_t i = 0; i < record.results.count; i++)
    reader->n_rows += n_rows = count_rows_after(n_rows, &record.results.items[i]);
  return reader->n_rows <= MS_MAX_TALK_ROWS ||
         ms_read_fail(reader->fields, node->start_mark,
                      _("together, the stages have more instructions than the limit of %d"),
                      MS_MAX_TALK_ROWS);
}

static MsStage *run_again(const MsKeptStage *kept, GError **error) {
  if (kept->revision) {
    g_autofree char *name = g_strconcat(kept->pass ? kept->pass : "", "@", kept->revision, NULL);
    MsPassChoice choice;
    return ms_pass_choice_parse(name, &choice, error)
               ? ms_stage_of_pass(choice, kept->before, MS_DETAIL_STEPS)
               : NULL;
  }
  if (kept->after)
    return ms_stage_of_diff(kept->before, kept->after, kept->pass, MS_DETAIL_STEPS);
  return ms_recorder_finish(ms_recorder_new(kept->before, kept->pass, NULL, MS_RECORD_STEPS));
}

/* A pass knows best which instruction became which, so its own edits count while it agrees. */
static MsStage *remake_stage(const MsKeptStage *kept, bool *is_rebuilt, GError **error) {
  if (kept->results.count == 0)
    return run_again(kept, error);
  if (!ms_kept_stage_is_sound(kept)) {
    g_set_error_literal(error, MS_ERROR, MS_ERROR_SYNTAX,
                        _("the stage’s results do not fit its steps and its input"));
    return NULL;
  }
  g_autoptr(MsStage) run = run_again(kept, NULL);
  *is_rebuilt = !run || !ms_kept_stage_matches(kept, run);
  return *is_rebuilt ? ms_kept_stage_rebuild(kept, error) : g_steal_pointer(&run);
}

/* Stored steps and findings stand in for those that would be made now: the speaker saw them. */
static MsStage *with_contents(Reader *reader, MsStage *stage, const MsStageRecord *record,
                              const MsStageContents *contents) {
  bool is_kept = record->results.count > 0;
  if (!is_kept && contents->n_findings == 0 && contents->n_steps == 0)
    return ms_stage_complete(ms_stage_ref(stage), MS_DETAIL_FINDINGS);
  bool has_steps = contents->n_steps > 0 && (is_kept || stage->n_edits == 0);
  MsStage *told =
      ms_stage_new_retold(stage, reader->fields->arena, has_steps ? contents->steps : NULL,
                          contents->n_steps, contents->findings, contents->n_findings);
  told->refusal = is_kept ? record->refusal : told->refusal;
  return told;
}

static bool count_item(const yaml_node_t *item, void *count) {
  ++*(uint32_t *)count;
  return true;
}

static MsKeptStage describe_stage(const Reader *reader, const MsStageRecord *record) {
  const Function *before = g_hash_table_lookup(reader->functions, record->before);
  const Function *after = record->after && !record->revision
                              ? g_hash_table_lookup(reader->functions, record->after)
                              : NULL;
  return (MsKeptStage){.pass = record->pass,
                       .revision = record->revision,
                       .before_record = &before->record,
                       .after_record = after ? &after->record : NULL,
                       .before = before->function,
                       .after = after ? after->function : NULL,
                       .strings = reader->fields->arena,
                       .results = record->results};
}

static bool read_stage(const yaml_node_t *node, void *data) {
  Reader *reader = data;
  MsFieldReader *fields = reader->fields;
  MsStageRecord record = {0};
  if (!ms_read_fields(fields, node, ms_stage_fields, &record) ||
      !check_new_id(reader, fields->stages, node, record.id))
    return false;
  MsKeptStage kept = describe_stage(reader, &record);
  if (!ms_read_each(fields, node, "steps", count_item, &kept.n_steps))
    return false;
  g_autoptr(GError) error = NULL;
  bool is_rebuilt = false;
  g_autoptr(MsStage) bare = remake_stage(&kept, &is_rebuilt, &error);
  if (!bare)
    return ms_read_fail(fields, node->start_mark, "%s", error->message);

  MsNamedStage *named = ms_named_stage_new(record.id, bare);
  g_hash_table_insert(fields->stages, (char *)record.id, named);
  named->is_kept = record.results.count > 0;
  if (is_rebuilt)
    ms_element_paths_forget_removed(named->paths);
  fields->named = named;
  MsStageContents contents = {0};
  if (!ms_read_fields(fields, node, ms_stage_contents_fields, &contents))
    return false;
  ms_stage_unref(named->stage);
  named->stage = with_contents(reader, bare, &record, &contents);
  return true;
}

bool ms_read_stages(MsFieldReader *fields, const yaml_node_t *root) {
  g_autoptr(GHashTable) functions =
      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, function_free);
  Reader reader = {.fields = fields, .functions = functions};
  return ms_read_each(fields, root, "functions", read_function, &reader) &&
         ms_read_each(fields, root, "stages", weigh_stage, &reader) &&
         ms_read_each(fields, root, "stages", read_stage, &reader);
}
