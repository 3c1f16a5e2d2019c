#include "talk/ms-talk-file.h"

#include "base/ms-file.h"
#include "base/ms-limits.h"
#include "base/ms-text.h"
#include "mir/body/ms-body-parser.h"
#include "talk/ms-field-reader.h"
#include "timeline/ms-stages.h"

#include <glib/gi18n-lib.h>

typedef struct {
  MsFieldReader fields;
  GHashTable *functions; /* From an id to an MsFunction. */
  uint64_t n_rows;       /* Of the stages weighed so far. */
} Reader;

/* Turns an error in a function's own text into one at the same place in the file. */
static bool fail_in_mir(Reader *reader, const yaml_node_t *node, const GError *error) {
  const MsPlace *place = ms_error_get_place(error);
  const yaml_node_t *mir = ms_read_member(&reader->fields, node, "mir");
  yaml_mark_t mark = mir->start_mark;
  if (place && mir->data.scalar.style == YAML_LITERAL_SCALAR_STYLE) {
    mark.line += place->line;
    mark.column = node->start_mark.column + 2 + place->column - 1;
  }
  return ms_read_fail(&reader->fields, mark, "%s", error->message);
}

static MsFunction *parse_function(const MsFunctionRecord *record, MsArena *strings,
                                  GError **error) {
  MsArena *arena = ms_arena_new();
  ms_arena_borrow(arena, strings);
  g_autoptr(MsFunction) function = ms_arena_new0(arena, MsFunction, 1);
  function->arena = arena;
  function->name = record->name;
  function->objects = ms_objects_new(arena, record->objects.items, record->objects.count);
  function->header = ms_arena_memdup(arena, &record->header, sizeof record->header);
  function->target = ms_target_new(&record->target);
  ms_arena_own(arena, function->target, (GDestroyNotify)ms_target_unref);

  g_auto(MsNames) names;
  ms_names_init(&names, arena, ms_target_arch(function->target));
  MsSlice text = {record->mir, strlen(record->mir)};
  MsScanner scanner = {record->id, text, text.start, ms_slice_end(text), 1, error};
  MsParser parser = {&scanner, &names, record->is_dump ? MS_DIALECT_DUMP : MS_DIALECT_MIR,
                     .is_mixed = true};
  return ms_parse_body(&parser, function) ? g_steal_pointer(&function) : NULL;
}

static bool check_new_id(Reader *reader, GHashTable *taken, const yaml_node_t *node,
                         const char *id) {
  return !g_hash_table_contains(taken, id) ||
         ms_read_fail(&reader->fields, node->start_mark, _("“%s” is given twice"), id);
}

static bool read_function(const yaml_node_t *node, void *data) {
  Reader *reader = data;
  MsFunctionRecord record = {0};
  if (!ms_read_check_keys(&reader->fields, node, ms_function_fields, NULL) ||
      !ms_read_fields(&reader->fields, node, ms_function_fields, &record) ||
      !check_new_id(reader, reader->functions, node, record.id))
    return false;
  g_autoptr(GError) error = NULL;
  MsFunction *function = parse_function(&record, reader->fields.arena, &error);
  if (!function)
    return fail_in_mir(reader, node, error);
  return g_hash_table_insert(reader->functions, (char *)record.id, function);
}

static MsFunction *find_function(Reader *reader, const yaml_node_t *node, const char *id) {
  MsFunction *function = g_hash_table_lookup(reader->functions, id);
  if (!function)
    ms_read_fail(&reader->fields, node->start_mark, _("no function has the id “%s”"), id);
  return function;
}

static MsStage *run_pass(Reader *reader, const yaml_node_t *node, const MsStageRecord *record,
                         MsFunction *before) {
  g_autofree char *name =
      g_strconcat(record->pass ? record->pass : "", "@", record->revision, NULL);
  g_autoptr(GError) error = NULL;
  MsPassChoice choice;
  if (ms_pass_choice_parse(name, &choice, &error))
    return ms_stage_of_pass(choice, before, MS_DETAIL_STEPS);
  ms_read_fail(&reader->fields, node->start_mark, "%s", error->message);
  return NULL;
}

static MsStage *remake_stage(Reader *reader, const yaml_node_t *node, const MsStageRecord *record) {
  MsFunction *before = find_function(reader, node, record->before);
  if (!before)
    return NULL;
  if (record->revision)
    return run_pass(reader, node, record, before);
  if (!record->after)
    return ms_recorder_finish(ms_recorder_new(before, record->pass, NULL, MS_RECORD_STEPS));
  const MsFunction *after = find_function(reader, node, record->after);
  return after ? ms_stage_of_diff(before, after, record->pass, MS_DETAIL_STEPS) : NULL;
}

/* Stored findings stand in for those that would be made now: they are what the speaker saw. */
static MsStage *with_contents(Reader *reader, MsStage *stage, const MsStageContents *contents) {
  if (contents->n_findings == 0 && contents->n_steps == 0)
    return ms_stage_complete(ms_stage_ref(stage), MS_DETAIL_FINDINGS);
  bool has_steps = contents->n_steps > 0 && stage->n_edits == 0;
  return ms_stage_new_retold(stage, reader->fields.arena, has_steps ? contents->steps : NULL,
                             contents->n_steps, contents->findings, contents->n_findings);
}

/* A short list of stages can name one long function many times over. */
static bool weigh_stage(const yaml_node_t *node, void *data) {
  Reader *reader = data;
  MsStageRecord record = {0};
  if (!ms_read_check_keys(&reader->fields, node, ms_stage_fields, ms_stage_contents_fields) ||
      !ms_read_fields(&reader->fields, node, ms_stage_fields, &record))
    return false;
  const char *ids[] = {record.before, record.after};
  for (size_t i = 0; i < G_N_ELEMENTS(ids) && ids[i]; i++) {
    const MsFunction *function = find_function(reader, node, ids[i]);
    if (!function)
      return false;
    reader->n_rows += function->n_blocks + function->n_instr_ids;
  }
  return reader->n_rows <= MS_MAX_TALK_ROWS ||
         ms_read_fail(&reader->fields, node->start_mark,
                      _("together, the stages have more instructions than the limit of %d"),
                      MS_MAX_TALK_ROWS);
}

static bool read_stage(const yaml_node_t *node, void *data) {
  Reader *reader = data;
  MsFieldReader *fields = &reader->fields;
  MsStageRecord record = {0};
  if (!ms_read_fields(fields, node, ms_stage_fields, &record) ||
      !check_new_id(reader, fields->stages, node, record.id))
    return false;
  g_autoptr(MsStage) bare = remake_stage(reader, node, &record);
  if (!bare)
    return false;
  g_autoptr(MsElementPaths) paths = ms_element_paths_new(bare);
  MsStageContents contents = {0};
  fields->paths = paths;
  bool read = ms_read_fields(fields, node, ms_stage_contents_fields, &contents);
  fields->paths = NULL;
  if (!read)
    return false;
  g_autoptr(MsStage) stage = with_contents(reader, bare, &contents);
  return g_hash_table_insert(fields->stages, (char *)record.id,
                             ms_named_stage_new(record.id, stage));
}

static bool check_version(MsFieldReader *reader, const yaml_node_t *root) {
  static const MsField fields[] = {{"mirscope", MS_FIELD_INDEX}, {NULL}};
  uint32_t version = 0;
  if (!ms_read_fields(reader, root, fields, &version))
    return false;
  if (version == 0)
    return ms_read_fail(reader, root->start_mark,
                        _("this is not a Mirscope talk, which starts with “mirscope:”"));
  return version <= MS_TALK_VERSION ||
         ms_read_fail(reader, ms_read_member(reader, root, "mirscope")->start_mark,
                      _("this talk is in format version %u, from a newer Mirscope; this one reads "
                        "up to version %d"),
                      version, MS_TALK_VERSION);
}

static MsTalk *read_talk(Reader *reader) {
  static const MsField frame[] = {{"mirscope"}, {"functions"}, {"stages"}, {NULL}};
  MsFieldReader *fields = &reader->fields;
  const yaml_node_t *root = ms_field_reader_load(fields);
  MsTalk talk = {0};
  bool read = root && check_version(fields, root) &&
              ms_read_check_keys(fields, root, ms_talk_fields, frame) &&
              ms_read_each(fields, root, "functions", read_function, reader) &&
              ms_read_each(fields, root, "stages", weigh_stage, reader) &&
              ms_read_each(fields, root, "stages", read_stage, reader) &&
              ms_read_fields(fields, root, ms_talk_fields, &talk);
  return read ? ms_talk_new(&talk) : NULL;
}

MsTalk *ms_talk_parse(const char *file, GBytes *bytes, GError **error) {
  g_autoptr(GBytes) text =
      ms_file_check_size(file, g_bytes_get_size(bytes), MS_MAX_TALK_BYTES, error)
          ? ms_text_from_bytes(file, bytes, error)
          : NULL;
  if (!text)
    return NULL;
  g_autoptr(MsArena) arena = ms_arena_new();
  g_autoptr(GHashTable) stages =
      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, ms_named_stage_free);
  g_autoptr(GHashTable) functions =
      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)ms_function_unref);
  Reader reader = {{.file = file, .text = text, .arena = arena, .stages = stages, .error = error},
                   functions};
  MsTalk *talk = read_talk(&reader);
  ms_field_reader_clear(&reader.fields);
  return talk;
}

MsTalk *ms_talk_open(const char *path, GError **error) {
  g_autoptr(GBytes) bytes = ms_file_read(path, error);
  g_autofree char *file = g_filename_display_name(path);
  return bytes ? ms_talk_parse(file, bytes, error) : NULL;
}
