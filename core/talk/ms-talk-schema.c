/* The fields of functions and stages. */
#include "talk/ms-schema-macros.h"

/* In the order of each enum. */
const char *const ms_tone_names[] = {"neutral", "muted",  "focus",  "good", "bad",
                                     "blue",    "orange", "purple", "teal", NULL};
static const char *const mark_kinds[] = {"block", "badge", "row",         "operand",    "register",
                                         "span",  "edge",  "block-lanes", "edge-lanes", NULL};
static const char *const step_kinds[] = {"analysis", "rewrite", "decline", NULL};

static bool mark_is(const void *mark, uint32_t kinds) {
  return (kinds >> ((const MsMark *)mark)->kind) & 1;
}

static bool mark_has_instr(const void *mark) {
  return mark_is(mark, 1 << MS_MARK_ROW | 1 << MS_MARK_OPERAND | 1 << MS_MARK_SPAN);
}

static bool mark_has_reg(const void *mark) {
  return mark_is(mark, 1 << MS_MARK_REGISTER);
}

static bool mark_has_block(const void *mark) {
  return !mark_has_instr(mark) && !mark_has_reg(mark);
}

static bool mark_has_edge(const void *mark) {
  return mark_is(mark, 1 << MS_MARK_EDGE | 1 << MS_MARK_EDGE_LANES);
}

static bool mark_has_span(const void *mark) {
  return mark_is(mark, 1 << MS_MARK_SPAN);
}

const MsField ms_mark_fields[] = {
    {"kind", MS_FIELD_WORD, AT(MsMark, kind), .words = mark_kinds},
    {"block", MS_FIELD_BLOCK, AT(MsMark, block), .applies = mark_has_block},
    {"to", MS_FIELD_BLOCK, AT(MsMark, to), .applies = mark_has_edge},
    {"instruction", MS_FIELD_INSTR, AT(MsMark, instr), .applies = mark_has_instr},
    {"last", MS_FIELD_INSTR, AT(MsMark, last), .applies = mark_has_span},
    {"operand", MS_FIELD_INDEX, AT(MsMark, operand)},
    {"register", MS_FIELD_REG, AT(MsMark, reg), .applies = mark_has_reg},
    {"text", MS_FIELD_TEXT, AT(MsMark, text)},
    {"tone", MS_FIELD_WORD, AT(MsMark, tone), .words = ms_tone_names},
    {"lasting", MS_FIELD_FLAG, AT(MsMark, lasting)},
    {"slot", MS_FIELD_BYTE, AT(MsMark, slot)},
    {"lanes", MS_FIELD_BYTE, AT(MsMark, n_lanes)},
    {"lit", MS_FIELD_MASK, AT(MsMark, lanes)},
    {NULL},
};

static const MsField fact_fields[] = {
    {"label", MS_FIELD_TEXT, AT(MsFact, label), .required = true},
    {"value", MS_FIELD_TEXT, AT(MsFact, value), .required = true},
    {"tone", MS_FIELD_WORD, AT(MsFact, tone), .words = ms_tone_names},
    {NULL},
};

static const MsField cell_fields[] = {
    {"text", MS_FIELD_TEXT, AT(MsLaneCell, text)},
    {"tone", MS_FIELD_WORD, AT(MsLaneCell, tone), .words = ms_tone_names},
    {"reads", MS_FIELD_LANE, AT(MsLaneCell, reads)},
    {NULL},
};

static const MsField lane_row_fields[] = {
    {"label", MS_FIELD_TEXT, AT(MsLaneRow, label)},
    {"cells", MS_FIELD_LANES, AT(MsLaneRow, cells), .required = true, .fields = cell_fields,
     .size = sizeof(MsLaneCell)},
    {NULL},
};

static const MsField diagram_fields[] = {
    {"title", MS_FIELD_TEXT, AT(MsLaneDiagram, title)},
    {"lanes", MS_FIELD_LANE_COUNT, AT(MsLaneDiagram, n_lanes), .required = true},
    {"rows", LIST_OF(MsLaneDiagram, rows, n_rows, lane_row_fields), .one_line = true},
    {NULL},
};

static const MsField step_fields[] = {
    {"title", MS_FIELD_TEXT, AT(MsStep, title), .required = true},
    {"sentence", MS_FIELD_TEXT, AT(MsStep, sentence), .required = true},
    {"kind", MS_FIELD_WORD, AT(MsStep, kind), .words = step_kinds},
    {"rule", MS_FIELD_TEXT, AT(MsStep, rule)},
    {"phase", MS_FIELD_TEXT, AT(MsStep, phase)},
    {"differs-from", MS_FIELD_TEXT, AT(MsStep, differs_from)},
    {"block", MS_FIELD_BLOCK, AT(MsStep, block)},
    {"instruction", MS_FIELD_INSTR, AT(MsStep, instr)},
    {"marks", LIST_OF(MsStep, marks, n_marks, ms_mark_fields), .one_line = true},
    {"facts", LIST_OF(MsStep, facts, n_facts, fact_fields), .one_line = true},
    {"diagram", POINTER_TO(MsStep, diagram, diagram_fields)},
    {NULL},
};

const MsField ms_block_fields[] = {{"", MS_FIELD_BLOCK}, {NULL}};

static const MsField finding_fields[] = {
    {"rule", MS_FIELD_TEXT, AT(MsFinding, rule), .required = true},
    {"title", MS_FIELD_TEXT, AT(MsFinding, title), .required = true},
    {"message", MS_FIELD_TEXT, AT(MsFinding, message), .required = true},
    {"note", MS_FIELD_TEXT, AT(MsFinding, note)},
    {"step", MS_FIELD_STEP, AT(MsFinding, step)},
    {"block", MS_FIELD_BLOCK, AT(MsFinding, block)},
    {"instruction", MS_FIELD_INSTR, AT(MsFinding, instr)},
    {"path", LIST_OF(MsFinding, path, n_path, ms_block_fields)},
    {NULL},
};

static const char *const object_kinds[] = {"fixed-stack", "stack", "constant", "jump-table", NULL};

static const MsField object_fields[] = {
    {"kind", MS_FIELD_WORD, AT(MsObject, kind), .words = object_kinds},
    {"number", MS_FIELD_INDEX, AT(MsObject, number)},
    {"size", MS_FIELD_INTEGER, AT(MsObject, size)},
    {"alignment", MS_FIELD_INTEGER, AT(MsObject, alignment)},
    {"offset", MS_FIELD_INTEGER, AT(MsObject, offset)},
    {"spill-slot", MS_FIELD_FLAG, AT(MsObject, is_spill_slot)},
    {"variable-sized", MS_FIELD_FLAG, AT(MsObject, is_variable_sized)},
    {"stack-id", MS_FIELD_TEXT, AT(MsObject, stack_id)},
    {"value", MS_FIELD_TEXT, AT(MsObject, value)},
    {"dump", MS_FIELD_FLAG, AT(MsObject, from_dump)},
    {NULL},
};

static const char *const languages[] = {"mir", "ir", "asm", NULL};

const MsField ms_function_fields[] = {
    {"id", MS_FIELD_TEXT, AT(MsFunctionRecord, id), .required = true},
    {"name", MS_FIELD_TEXT, AT(MsFunctionRecord, name), .required = true},
    {"language", MS_FIELD_WORD, AT(MsFunctionRecord, header.language), .words = languages},
    {"triple", MS_FIELD_TEXT, AT(MsFunctionRecord, target.triple)},
    {"cpu", MS_FIELD_TEXT, AT(MsFunctionRecord, target.cpu)},
    {"features", MS_FIELD_TEXT, AT(MsFunctionRecord, target.features)},
    {"calling-convention", MS_FIELD_TEXT, AT(MsFunctionRecord, header.calling_convention)},
    {"strictfp", MS_FIELD_FLAG, AT(MsFunctionRecord, header.strictfp)},
    {"optnone", MS_FIELD_FLAG, AT(MsFunctionRecord, header.optnone)},
    {"tracks-liveness", MS_FIELD_FLAG, AT(MsFunctionRecord, header.tracks_liveness)},
    {"selected", MS_FIELD_FLAG, AT(MsFunctionRecord, header.selected)},
    {"not-ssa", MS_FIELD_FLAG, AT(MsFunctionRecord, header.denies_ssa)},
    {"dump", MS_FIELD_FLAG, AT(MsFunctionRecord, is_dump)},
    {"objects", LIST_OF(MsFunctionRecord, objects.items, objects.count, object_fields),
     .one_line = true},
    {"mir", MS_FIELD_TEXT, AT(MsFunctionRecord, mir), .required = true},
    {NULL},
};

static const MsField change_fields[] = {
    {"line", MS_FIELD_INDEX, AT(MsLineChange, line), .required = true},
    {"removed", MS_FIELD_INDEX, AT(MsLineChange, n_removed)},
    {"text", MS_FIELD_TEXT, AT(MsLineChange, text)},
    {NULL},
};

static const MsField result_fields[] = {
    {"step", MS_FIELD_STEP, AT(MsKeptResult, step)},
    {"changes", LIST_OF(MsKeptResult, changes, n_changes, change_fields)},
    {NULL},
};

const MsField ms_stage_fields[] = {
    {"id", MS_FIELD_TEXT, AT(MsStageRecord, id), .required = true},
    {"pass", MS_FIELD_TEXT, AT(MsStageRecord, pass)},
    {"revision", MS_FIELD_TEXT, AT(MsStageRecord, revision)},
    {"before", MS_FIELD_TEXT, AT(MsStageRecord, before), .required = true},
    {"after", MS_FIELD_TEXT, AT(MsStageRecord, after)},
    {"refusal", MS_FIELD_TEXT, AT(MsStageRecord, refusal)},
    {"results", LIST_OF(MsStageRecord, results.items, results.count, result_fields)},
    {NULL},
};

const MsField ms_stage_contents_fields[] = {
    {"findings", LIST_OF(MsStageContents, findings, n_findings, finding_fields)},
    {"steps", LIST_OF(MsStageContents, steps, n_steps, step_fields)},
    {NULL},
};

MsNamedStage *ms_named_stage_new(const char *id, MsStage *stage) {
  MsNamedStage named = {g_strdup(id), ms_stage_ref(stage), ms_element_paths_new(stage)};
  return g_memdup2(&named, sizeof named);
}

void ms_named_stage_free(void *data) {
  MsNamedStage *named = data;
  g_free(named->id);
  ms_stage_unref(named->stage);
  ms_element_paths_free(named->paths);
  g_free(named);
}
