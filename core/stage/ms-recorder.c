#include "stage/ms-recorder.h"

#include "stage/ms-net-change.h"

struct MsRecorder {
  MsStage stage; /* What is known of it so far. */
  MsArena *arena;
  MsEditor *editor; /* Made when first needed: many passes leave most functions alone. */
  MsRecordMode mode;
  const char *phase;
  const MsBranch *branch;
  const MsFunction *language; /* Whose header and target the result has. */
  /* Steps count their edits, marks and facts, and get pointers to them at the end. */
  GArray *steps;
  GArray *edits;
  GArray *marks;
  GArray *facts;
  GArray *findings;
};

MsRecorder *ms_recorder_new(MsFunction *before, const char *pass, const char *revision,
                            MsRecordMode mode) {
  MsRecorder *recorder = g_new0(MsRecorder, 1);
  MsArena *arena = recorder->arena = ms_arena_new();
  ms_arena_borrow(arena, before->arena);
  recorder->stage = (MsStage){.arena = arena,
                              .pass = ms_arena_strdup(arena, pass),
                              .revision = ms_arena_strdup(arena, revision),
                              .before = before,
                              .after = before};
  MsBranch branch = {before->branch, before->n_block_ids, before->n_instr_ids};
  recorder->branch = ms_arena_memdup(arena, &branch, sizeof branch);
  recorder->language = before;
  recorder->mode = mode;
  recorder->steps = g_array_new(FALSE, FALSE, sizeof(MsStep));
  recorder->edits = g_array_new(FALSE, FALSE, sizeof(MsEdit));
  recorder->marks = g_array_new(FALSE, FALSE, sizeof(MsMark));
  recorder->facts = g_array_new(FALSE, FALSE, sizeof(MsFact));
  recorder->findings = g_array_new(FALSE, FALSE, sizeof(MsFinding));
  return recorder;
}

/* Frees `array`. The result is never NULL, so that steps can point into it. */
static void *move_to_arena(MsArena *arena, GArray *array) {
  size_t size = (size_t)array->len * g_array_get_element_size(array);
  void *moved = size ? ms_arena_memdup(arena, array->data, size) : ms_arena_alloc(arena, 0);
  g_array_unref(array);
  return moved;
}

static void finish_steps(MsStep *steps, uint32_t n_steps, const MsEdit *edits, const MsMark *marks,
                         const MsFact *facts) {
  for (MsStep *step = steps; step < steps + n_steps; step++) {
    step->edits = edits;
    step->marks = marks;
    step->facts = facts;
    edits += step->n_edits;
    marks += step->n_marks;
    facts += step->n_facts;
    if (!step->sentence)
      step->sentence = step->title ? step->title : "";
    if (!step->title)
      step->title = step->sentence;
  }
}

MsStage *ms_recorder_finish(MsRecorder *recorder) {
  MsStage *stage = &recorder->stage;
  MsArena *arena = recorder->arena;
  stage->n_edits = recorder->edits->len;
  stage->n_steps = recorder->steps->len;
  stage->n_findings = recorder->findings->len;
  stage->edits = move_to_arena(arena, recorder->edits);
  stage->findings = move_to_arena(arena, recorder->findings);
  MsStep *steps = move_to_arena(arena, recorder->steps);
  finish_steps(steps, stage->n_steps, stage->edits, move_to_arena(arena, recorder->marks),
               move_to_arena(arena, recorder->facts));
  stage->steps = steps;

  if (stage->n_edits + stage->n_object_pairs > 0) {
    /* The snapshot is in the stage's own arena, and needs no reference of its own. */
    stage->after = ms_editor_snapshot(recorder->editor);
    stage->after->branch = recorder->branch;
    stage->after->header = recorder->language->header;
    stage->after->target = recorder->language->target;
    ms_function_unref(stage->after);
    stage->counts = ms_count_changes(stage);
  }
  g_clear_pointer(&recorder->editor, ms_editor_free);
  MsStage *finished = ms_arena_memdup(arena, stage, sizeof *stage);
  g_free(recorder);
  return finished;
}

MsFunction *ms_recorder_input(const MsRecorder *recorder) {
  return recorder->stage.before;
}

MsEditor *ms_recorder_editor(MsRecorder *recorder) {
  if (!recorder->editor)
    recorder->editor = ms_editor_new(recorder->stage.before, recorder->arena);
  return recorder->editor;
}

MsArena *ms_recorder_arena(MsRecorder *recorder) {
  return recorder->arena;
}

bool ms_recorder_explains(const MsRecorder *recorder) {
  return recorder->mode == MS_RECORD_STEPS;
}

/* NULL when steps are not being recorded. */
static MsStep *current_step(MsRecorder *recorder) {
  if (!ms_recorder_explains(recorder))
    return NULL;
  g_assert(recorder->steps->len > 0);
  return &g_array_index(recorder->steps, MsStep, recorder->steps->len - 1);
}

void ms_recorder_phase(MsRecorder *recorder, const char *phase) {
  if (ms_recorder_explains(recorder) && g_strcmp0(phase, recorder->phase) != 0)
    recorder->phase = ms_arena_strdup(recorder->arena, phase);
}

void ms_recorder_step(MsRecorder *recorder, MsStepKind kind, const char *rule, MsBlockId block,
                      MsInstrId instr) {
  if (!ms_recorder_explains(recorder))
    return;
  MsStep step = {
      .kind = kind, .rule = rule, .phase = recorder->phase, .block = block, .instr = instr};
  g_array_append_val(recorder->steps, step);
}

void ms_recorder_title(MsRecorder *recorder, const char *format, ...) {
  MsStep *step = current_step(recorder);
  if (!step)
    return;
  va_list args;
  va_start(args, format);
  step->title = ms_arena_vprintf(recorder->arena, format, args);
  va_end(args);
}

void ms_recorder_say(MsRecorder *recorder, const char *format, ...) {
  MsStep *step = current_step(recorder);
  if (!step)
    return;
  va_list args;
  va_start(args, format);
  g_autofree char *sentence = g_strdup_vprintf(format, args);
  va_end(args);
  step->sentence = step->sentence
                       ? ms_arena_printf(recorder->arena, "%s %s", step->sentence, sentence)
                       : ms_arena_strdup(recorder->arena, sentence);
}

void ms_recorder_fact(MsRecorder *recorder, const char *label, MsTone tone, const char *format,
                      ...) {
  MsStep *step = current_step(recorder);
  if (!step)
    return;
  va_list args;
  va_start(args, format);
  MsFact fact = {ms_arena_strdup(recorder->arena, label),
                 ms_arena_vprintf(recorder->arena, format, args), tone};
  va_end(args);
  g_array_append_val(recorder->facts, fact);
  step->n_facts++;
}

void ms_recorder_mark(MsRecorder *recorder, const MsMark *mark) {
  MsStep *step = current_step(recorder);
  if (!step)
    return;
  MsMark copy = *mark;
  copy.text = ms_arena_strdup(recorder->arena, mark->text);
  g_array_append_val(recorder->marks, copy);
  step->n_marks++;
}

static MsLaneRow copy_lane_row(MsArena *arena, const MsLaneRow *row, uint32_t n_lanes) {
  MsLaneCell *cells = ms_arena_memdup(arena, row->cells, n_lanes * sizeof *cells);
  for (uint32_t lane = 0; lane < n_lanes; lane++)
    cells[lane].text = ms_arena_strdup(arena, cells[lane].text);
  return (MsLaneRow){ms_arena_strdup(arena, row->label), cells};
}

void ms_recorder_diagram(MsRecorder *recorder, const MsLaneDiagram *diagram) {
  MsStep *step = current_step(recorder);
  if (!step)
    return;
  MsArena *arena = recorder->arena;
  MsLaneRow *rows = ms_arena_new0(arena, MsLaneRow, diagram->n_rows);
  for (uint32_t i = 0; i < diagram->n_rows; i++)
    rows[i] = copy_lane_row(arena, &diagram->rows[i], diagram->n_lanes);
  MsLaneDiagram *copy = ms_arena_memdup(arena, diagram, sizeof *copy);
  copy->title = ms_arena_strdup(arena, diagram->title);
  copy->rows = rows;
  step->diagram = copy;
}

void ms_recorder_differs_from(MsRecorder *recorder, const char *revision) {
  MsStep *step = current_step(recorder);
  if (step)
    step->differs_from = revision;
}

void ms_recorder_finding(MsRecorder *recorder, const MsFinding *finding) {
  MsFinding copy = ms_finding_copy(recorder->arena, finding);
  copy.step = recorder->steps->len > 0 ? recorder->steps->len - 1 : MS_NO_STEP;
  g_array_append_val(recorder->findings, copy);
}

void ms_recorder_refuse(MsRecorder *recorder, const char *format, ...) {
  va_list args;
  va_start(args, format);
  recorder->stage.refusal = ms_arena_vprintf(recorder->arena, format, args);
  va_end(args);
}

void ms_recorder_edit(MsRecorder *recorder, const MsEdit *edit) {
  MsStep *step = current_step(recorder);
  if (step)
    step->n_edits++;
  ms_editor_apply(ms_recorder_editor(recorder), edit);
  g_array_append_vals(recorder->edits, edit, 1);
}

const MsInstr *ms_recorder_insert(MsRecorder *recorder, MsPosition position, MsInstr *instr) {
  instr->id = ms_editor_n_instr_ids(ms_recorder_editor(recorder));
  ms_recorder_edit(recorder, &(MsEdit){.instr = {NULL, instr, position, position}});
  return instr;
}

/* An edit that leaves the instruction as and where it is, for the caller to amend. */
static MsEdit edit_of(MsRecorder *recorder, MsInstrId id) {
  const MsEditor *editor = ms_recorder_editor(recorder);
  const MsInstr *instr = ms_editor_instr(editor, id);
  g_assert(instr);
  MsPosition position = ms_editor_position(editor, id);
  return (MsEdit){.instr = {instr, instr, position, position}};
}

void ms_recorder_remove(MsRecorder *recorder, MsInstrId id) {
  MsEdit edit = edit_of(recorder, id);
  edit.instr.new = NULL;
  ms_recorder_edit(recorder, &edit);
}

static void replace(MsRecorder *recorder, MsInstrId id, MsInstr *instr, MsEditWeight weight) {
  MsEdit edit = edit_of(recorder, id);
  instr->id = id;
  edit.instr.new = instr;
  edit.weight = weight;
  ms_recorder_edit(recorder, &edit);
}

const MsInstr *ms_recorder_replace(MsRecorder *recorder, MsInstrId id, MsInstr *instr) {
  replace(recorder, id, instr, MS_WEIGHT_REAL);
  return instr;
}

void ms_recorder_move(MsRecorder *recorder, MsInstrId id, MsPosition position) {
  MsEdit edit = edit_of(recorder, id);
  edit.instr.to = position;
  if (position.next != id && ms_instr_edit_moves(&edit.instr))
    ms_recorder_edit(recorder, &edit);
}

void ms_recorder_set_operand_flags(MsRecorder *recorder, MsInstrId id, uint32_t operand,
                                   MsOperandFlags flags) {
  const MsInstr *instr = ms_editor_instr(ms_recorder_editor(recorder), id);
  if (instr->operands[operand].flags == flags)
    return;
  MsInstr *copy = ms_instr_copy(recorder->arena, instr);
  copy->operands[operand].flags = flags;
  replace(recorder, id, copy, MS_WEIGHT_FLAGS);
}

static bool shows_other_class(const MsOperand *operand, MsReg reg, const char *klass) {
  return operand->kind == MS_OPERAND_REG && operand->reg == reg &&
         (operand->klass || ms_operand_is_def(operand)) && g_strcmp0(operand->klass, klass) != 0;
}

static void reclass_operands(MsRecorder *recorder, const MsOperandRef *refs, uint32_t count,
                             MsReg reg, const char *klass) {
  /* Each replacement disturbs the editor's list. */
  g_autofree MsOperandRef *list = g_memdup2(refs, count * sizeof *refs);
  for (uint32_t r = 0; r < count; r++) {
    const MsInstr *instr = ms_editor_instr(recorder->editor, list[r].instr->id);
    if (!shows_other_class(&instr->operands[list[r].operand], reg, klass))
      continue;
    MsInstr *copy = ms_instr_copy(recorder->arena, instr);
    for (uint32_t i = 0; i < copy->n_operands; i++)
      if (shows_other_class(&copy->operands[i], reg, klass))
        copy->operands[i].klass = klass;
    ms_recorder_replace(recorder, instr->id, copy);
  }
}

void ms_recorder_set_class(MsRecorder *recorder, MsReg reg, const char *klass) {
  MsEditor *editor = ms_recorder_editor(recorder);
  if (g_strcmp0(ms_editor_reg(editor, reg)->klass, klass) == 0)
    return;
  klass = ms_arena_strdup(recorder->arena, klass);
  uint32_t count = 0;
  const MsOperandRef *refs = ms_editor_defs(editor, reg, &count);
  reclass_operands(recorder, refs, count, reg, klass);
  refs = ms_editor_uses(editor, reg, &count);
  reclass_operands(recorder, refs, count, reg, klass);
  ms_editor_set_class(editor, reg, klass);
}

void ms_recorder_set_objects(MsRecorder *recorder, MsObjects objects, const MsObjectPair *pairs,
                             uint32_t n_pairs) {
  ms_editor_set_objects(ms_recorder_editor(recorder), objects);
  recorder->stage.object_pairs = pairs;
  recorder->stage.n_object_pairs = n_pairs;
}

void ms_recorder_set_language(MsRecorder *recorder, const MsFunction *other) {
  ms_arena_borrow(recorder->arena, other->arena);
  recorder->language = other;
}

void ms_recorder_set_branch(MsRecorder *recorder, const MsBranch *branch) {
  recorder->branch = branch;
}
