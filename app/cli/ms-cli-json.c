#include "ms-cli.h"

#include "mir/ms-printer.h"

void ms_json_string(JsonBuilder *builder, const char *name, const char *value) {
  json_builder_set_member_name(builder, name);
  if (!value) {
    json_builder_add_null_value(builder);
    return;
  }
  g_autofree char *valid = g_utf8_make_valid(value, -1);
  json_builder_add_string_value(builder, valid);
}

void ms_json_int(JsonBuilder *builder, const char *name, int64_t value) {
  json_builder_add_int_value(json_builder_set_member_name(builder, name), value);
}

void ms_json_bool(JsonBuilder *builder, const char *name, bool value) {
  json_builder_add_boolean_value(json_builder_set_member_name(builder, name), value);
}

void ms_json_begin_array(JsonBuilder *builder, const char *name) {
  json_builder_begin_array(json_builder_set_member_name(builder, name));
}

MsExitStatus ms_cli_write_json(const MsCli *cli, JsonBuilder *builder) {
  g_autoptr(JsonNode) root = json_builder_get_root(builder);
  g_autoptr(JsonGenerator) generator = json_generator_new();
  json_generator_set_root(generator, root);
  json_generator_set_pretty(generator, TRUE);
  g_autoptr(GString) text = json_generator_to_gstring(generator, g_string_new(NULL));
  return ms_cli_write(cli, g_string_append_c(text, '\n'));
}

static void add_instr(JsonBuilder *builder, const char *name, const MsInstr *instr) {
  g_autofree char *text = instr ? ms_instr_to_string(instr) : NULL;
  ms_json_string(builder, name, text);
}

static void add_edit(JsonBuilder *builder, const MsStage *stage, const MsEdit *edit) {
  json_builder_begin_object(builder);
  if (edit->of_block) {
    ms_json_string(builder, "old_block", edit->block.old ? edit->block.old->label : NULL);
    ms_json_string(builder, "new_block", edit->block.new ? edit->block.new->label : NULL);
  } else {
    const MsInstrEdit *change = &edit->instr;
    ms_json_string(builder, "block",
                   ms_stage_block_label(stage, (change->new ? change->to : change->from).block));
    add_instr(builder, "old", change->old);
    add_instr(builder, "new", change->new);
    ms_json_bool(builder, "moved", ms_instr_edit_moves(change));
  }
  json_builder_end_object(builder);
}

/* `editor` has the function as it is before the step, and is left with it as it is after. */
static void add_step(JsonBuilder *builder, const MsStage *stage, uint32_t index, MsEditor *editor) {
  static const char *const kinds[] = {[MS_STEP_ANALYSIS] = "analysis",
                                      [MS_STEP_REWRITE] = "rewrite",
                                      [MS_STEP_DECLINE] = "decline"};
  const MsStep *step = &stage->steps[index];
  const MsInstr *instr = ms_editor_instr(editor, step->instr);
  for (uint32_t i = 0; i < step->n_edits; i++)
    ms_editor_apply(editor, &step->edits[i]);

  json_builder_begin_object(builder);
  ms_json_int(builder, "step", index + 1);
  ms_json_string(builder, "kind", kinds[step->kind]);
  ms_json_string(builder, "rule", step->rule);
  ms_json_string(builder, "phase", step->phase);
  ms_json_string(builder, "title", step->title);
  ms_json_string(builder, "sentence", step->sentence);
  ms_json_string(builder, "block", ms_stage_block_label(stage, step->block));
  add_instr(builder, "instruction", instr ? instr : ms_editor_instr(editor, step->instr));
  ms_json_string(builder, "differs_from", step->differs_from);
  ms_json_begin_array(builder, "facts");
  for (uint32_t i = 0; i < step->n_facts; i++) {
    json_builder_begin_object(builder);
    ms_json_string(builder, "label", step->facts[i].label);
    ms_json_string(builder, "value", step->facts[i].value);
    json_builder_end_object(builder);
  }
  json_builder_end_array(builder);
  ms_json_begin_array(builder, "edits");
  for (uint32_t i = 0; i < step->n_edits; i++)
    add_edit(builder, stage, &step->edits[i]);
  json_builder_end_array(builder);
  json_builder_end_object(builder);
}

static void add_finding(JsonBuilder *builder, const MsStage *stage, const MsFinding *finding) {
  json_builder_begin_object(builder);
  ms_json_string(builder, "rule", finding->rule);
  ms_json_string(builder, "title", finding->title);
  ms_json_string(builder, "message", finding->message);
  ms_json_string(builder, "block", ms_stage_block_label(stage, finding->block));
  if (finding->step != MS_NO_STEP)
    ms_json_int(builder, "step", finding->step + 1);
  ms_json_begin_array(builder, "path");
  for (uint32_t i = 0; i < finding->n_path; i++)
    json_builder_add_string_value(builder, ms_stage_block_label(stage, finding->path[i]));
  json_builder_end_array(builder);
  json_builder_end_object(builder);
}

void ms_json_stage(JsonBuilder *builder, const MsStage *stage, bool with_steps) {
  ms_json_string(builder, "pass", stage->pass);
  ms_json_string(builder, "revision", stage->revision);
  ms_json_string(builder, "refusal", stage->refusal);
  ms_json_int(builder, "added", stage->counts.added);
  ms_json_int(builder, "removed", stage->counts.removed);
  ms_json_int(builder, "changed", stage->counts.changed);
  ms_json_int(builder, "moved", stage->counts.moved);
  ms_json_int(builder, "objects", stage->counts.objects);

  g_autoptr(MsArena) arena = ms_arena_new();
  g_autoptr(MsEditor) editor = ms_editor_new(stage->before, arena);
  ms_json_begin_array(builder, "steps");
  for (uint32_t i = 0; with_steps && i < stage->n_steps; i++)
    add_step(builder, stage, i, editor);
  json_builder_end_array(builder);
  ms_json_begin_array(builder, "findings");
  for (uint32_t i = 0; i < stage->n_findings; i++)
    add_finding(builder, stage, &stage->findings[i]);
  json_builder_end_array(builder);
}

void ms_json_witness(JsonBuilder *builder, const MsDifference *difference) {
  if (!difference)
    return;
  json_builder_begin_object(json_builder_set_member_name(builder, "witness"));
  ms_json_int(builder, "seed", difference->input.seed);
  ms_json_bool(builder, "steered", ms_input_is_forced(&difference->input));
  ms_json_int(builder, "lane", difference->lane);
  json_builder_end_object(builder);
}
