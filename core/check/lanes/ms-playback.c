#include "check/lanes/ms-playback.h"

#include "check/lanes/ms-lane-rows.h"
#include "check/lanes/ms-lanes.h"
#include "check/ms-spelling.h"
#include "diff/ms-wording.h"

#include <glib/gi18n-lib.h>

enum {
  MAX_SHOWN_SOURCES = 3,
  MAX_SHOWN_RESULTS = 2
};

typedef struct {
  const MsPlayback *playback;
  MsRun *run;
  MsRecorder *recorder;
  MsLaneRows rows;
  uint32_t n_steps;
  MsBlockId block;
  uint32_t kept_cell; /* Of the latest `x & ~exec`, the first half of a merge. */
} Player;

MsLocation ms_playback_locate(MsProgram *program, MsReg reg) {
  if (!ms_reg_has_index(reg))
    return ms_storage_register(&program->storage, reg);
  bool exists = ms_reg_index(reg) < program->function->n_regs;
  return exists ? program->storage.registers[ms_reg_index(reg)] : (MsLocation){0};
}

static void mark(Player *player, MsMark mark) {
  mark.n_lanes = player->run->wave.n_lanes;
  ms_recorder_mark(player->recorder, &mark);
}

static void mark_block_lanes(Player *player) {
  mark(player, (MsMark){MS_MARK_BLOCK_LANES, MS_TONE_GOOD, .lasting = true, .block = player->block,
                        .lanes = player->run->wave.exec});
}

static uint32_t count_lanes(uint64_t lanes) {
  return __builtin_popcountll(lanes);
}

static void begin_step(Player *player, const char *rule, MsInstrId instr) {
  const MsPlayback *playback = player->playback;
  ms_recorder_phase(player->recorder, ms_function_block(playback->function, player->block)->label);
  ms_recorder_step(player->recorder, MS_STEP_ANALYSIS, rule, player->block, instr);
  if (player->n_steps++ == 0 && playback->first_time > 0)
    ms_recorder_say(player->recorder, "%s", _("The start of the run is left out."));
  player->rows.lane_tone = MS_TONE_FOCUS;
  ms_lane_rows_add_exec(&player->rows, "EXEC");
}

static void add_watch(Player *player) {
  const MsPlayback *playback = player->playback;
  MsOperand operand = {MS_OPERAND_REG, .reg = playback->watch};
  operand.text = ms_function_reg_name(playback->function, operand.reg);
  MsLocation whole = playback->watched;
  whole.operand = &operand;
  const MsStorage *storage = &player->run->wave.program->storage;
  g_autofree char *name = ms_location_name(storage, &whole, playback->watched_word);
  g_autofree char *label = g_strdup_printf(_("Watch %s"), name);
  MsLocation word = ms_location_word(whole, playback->watched_word);
  ms_lane_rows_add_value(&player->rows, label, &word, true);
  mark(player, (MsMark){MS_MARK_REGISTER, MS_TONE_PURPLE, .reg = playback->watch});
}

static void end_step(Player *player, const char *title) {
  if (player->playback->watched.kind != MS_LOCATION_CONSTANT)
    add_watch(player);
  ms_lane_rows_flush(&player->rows, title);
}

static void record_entry(Player *player, MsBlockId from) {
  const MsFunction *function = player->playback->function;
  const MsWave *wave = &player->run->wave;
  const char *label = ms_function_block(function, player->block)->label;
  begin_step(player, "enter", MS_NO_ID);
  if (from == MS_NO_ID) {
    ms_recorder_title(player->recorder, _("Start in %s"), label);
    ms_recorder_say(player->recorder, _("The wave starts in %s. Lanes on: %u of %u."), label,
                    count_lanes(wave->exec), wave->n_lanes);
  } else {
    const char *origin = ms_function_block(function, from)->label;
    ms_recorder_title(player->recorder, "%s → %s", origin, label);
    ms_recorder_say(player->recorder, _("The wave goes from %s to %s. Lanes on: %u of %u."), origin,
                    label, count_lanes(wave->exec), wave->n_lanes);
    mark(player, (MsMark){MS_MARK_EDGE, MS_TONE_FOCUS, true, .block = from, .to = player->block});
    mark(player, (MsMark){MS_MARK_EDGE_LANES, MS_TONE_GOOD, true, .block = from,
                          .to = player->block, .lanes = wave->exec});
  }
  mark(player, (MsMark){MS_MARK_BLOCK, MS_TONE_FOCUS, .block = player->block});
  mark_block_lanes(player);
  end_step(player, label);
}

/* Whether the action's scalars are likely to be lane masks, if they are as wide as the wave. */
static bool works_on_masks(const MsAction *action) {
  if (action->kind == MS_DO_SCALAR)
    return action->flags & MS_ACTION_BITWISE;
  return action->kind == MS_DO_MOVE || action->kind >= MS_DO_REJOIN;
}

static void add_location(Player *player, const MsLocation *at, bool is_mask, const char *format) {
  const MsStorage *storage = &player->run->wave.program->storage;
  if (at->kind == MS_LOCATION_CONSTANT || at->cell == storage->exec.cell ||
      (!at->operand && (at->undefined || at->cell >= storage->n_physical_cells)))
    return;
  g_autofree char *name = ms_location_name(storage, at, 0);
  g_autofree char *label = g_strdup_printf(format, name);
  MsLocation first_word = ms_location_word(*at, 0);
  ms_lane_rows_add_value(&player->rows, label, &first_word, is_mask);
}

/* Each half of a packed instruction reads the same operands. */
static bool is_read_earlier(const MsAction *action, uint32_t index) {
  const MsOperand *operand = action->sources[index].at.operand;
  for (uint32_t i = 0; operand && i < index; i++)
    if (action->sources[i].at.operand == operand)
      return true;
  return false;
}

static void add_sources(Player *player, const MsAction *action) {
  const MsPlayback *playback = player->playback;
  MsLocation watched = ms_location_word(playback->watched, playback->watched_word);
  for (uint32_t i = 0; i < MIN(action->n_sources, MAX_SHOWN_SOURCES); i++) {
    if (is_read_earlier(action, i))
      continue;
    if (action->n_results == 0 && action->sources[i].at.kind == watched.kind &&
        action->sources[i].at.cell == watched.cell)
      continue;
    add_location(player, &action->sources[i].at,
                 action->sources[i].is_mask || works_on_masks(action), "%s");
    if (i == 0 && action->dpp.present)
      ms_lane_rows_add_dpp(&player->rows, action);
  }
}

static void add_results(Player *player, const MsAction *action) {
  bool gives_masks = works_on_masks(action) || action->kind == MS_DO_VECTOR;
  for (uint32_t i = 0; i < MIN(action->n_results, MAX_SHOWN_RESULTS); i++)
    add_location(player, &action->results[i], gives_masks, "→ %s");
}

static bool reads_cell(const MsAction *action, uint32_t cell) {
  for (uint32_t i = 0; i < action->n_sources; i++)
    if (action->sources[i].at.kind != MS_LOCATION_CONSTANT && action->sources[i].at.cell == cell)
      return true;
  return false;
}

/* A merge is `(old & ~exec) | (new & exec)`. Where `new` is a constant, less of it is left. */
static bool is_merge(Player *player, const MsAction *action) {
  const MsStorage *storage = &player->run->wave.program->storage;
  if (action->kind != MS_DO_SCALAR || action->n_results == 0 ||
      action->results[0].cell == storage->exec.cell)
    return false;
  const char *opcode = action->instr->opcode;
  if (g_str_has_prefix(opcode, "S_ANDN2_B") && action->sources[1].at.cell == storage->exec.cell) {
    player->kept_cell = action->results[0].cell;
    return true;
  }
  return g_str_has_prefix(opcode, "S_OR_B") &&
         (reads_cell(action, player->kept_cell) || reads_cell(action, storage->exec.cell));
}

static uint32_t count_outstanding(const MsWaits *waits) {
  uint32_t count = 0;
  for (MsQueue queue = 0; queue < MS_N_QUEUES; queue++)
    count += waits->issued[queue] - waits->complete[queue];
  return count;
}

static void say_what_happens(Player *player, const MsAction *action, uint64_t old_exec,
                             bool merges) {
  const MsWave *wave = &player->run->wave;
  const char *opcode = action->instr->opcode;
  if (merges)
    ms_recorder_say(player->recorder,
                    _("%s merges a lane mask. Lanes that are off keep their old bit: %u of %u."),
                    opcode, wave->n_lanes - count_lanes(old_exec), wave->n_lanes);
  else if (ms_action_is(action, MS_EFFECT_WAIT))
    ms_recorder_say(player->recorder, _("%s waits. Accesses that may still be outstanding: %u."),
                    opcode, count_outstanding(&player->run->waits));
  else if (wave->exec != old_exec)
    ms_recorder_say(player->recorder, _("%s changes EXEC. Lanes on: %u before, %u after."), opcode,
                    count_lanes(old_exec), count_lanes(wave->exec));
  else
    ms_recorder_say(player->recorder, _("%s runs. Lanes on: %u of %u."), opcode,
                    count_lanes(old_exec), wave->n_lanes);
  if (action->kind == MS_DO_UNKNOWN && action->n_results > 0)
    ms_recorder_say(player->recorder, "%s", _("It is not modelled, so its result is made up."));
}

static void record_key(Player *player) {
  player->rows.lane_tone = MS_TONE_BAD; /* For the watched register, whose row is still to come. */
  ms_recorder_say(player->recorder, "%s", player->playback->key_sentence);
  if (player->playback->finding)
    ms_recorder_finding(player->recorder, player->playback->finding);
}

static void record_instr(Player *player, const MsAction *action) {
  const MsWave *wave = &player->run->wave;
  bool is_key = player->run->trace.time == player->playback->key_time;
  uint64_t old_exec = wave->exec;
  begin_step(player, "execute", action->instr->id);
  g_autofree char *title = ms_name_with_result(action->instr);
  ms_recorder_title(player->recorder, "%s", title);
  mark(player, (MsMark){MS_MARK_ROW, is_key ? MS_TONE_BAD : MS_TONE_FOCUS, .block = player->block,
                        .instr = action->instr->id});
  /* The strip keeps the lanes that ran the block, not those that its terminators let through. */
  if (!ms_instr_is(action->instr, MS_OPCODE_TERMINATOR))
    mark_block_lanes(player);
  add_sources(player, action);
  bool merges = is_merge(player, action);
  if (merges)
    ms_lane_rows_add_merge(&player->rows);

  ms_run_step(player->run);
  if (ms_action_access(action))
    ms_lane_rows_add_addresses(&player->rows, ms_access_is_scalar(ms_action_access(action)));
  add_results(player, action);
  if (wave->exec != old_exec)
    ms_lane_rows_add_exec(&player->rows, "→ EXEC");
  if (is_key)
    record_key(player);
  else
    say_what_happens(player, action, old_exec, merges);
  end_step(player, action->instr->opcode);
}

static void record_action(Player *player, const MsAction *action, uint32_t *key_step) {
  const MsPlayback *playback = player->playback;
  uint32_t time = player->run->trace.time;
  bool is_recorded = time >= playback->first_time && time <= playback->last_time;
  if (player->run->index == 0) {
    MsBlockId from = player->block;
    player->block = playback->function->blocks[player->run->block]->id;
    if (is_recorded)
      record_entry(player, from);
  }
  if (is_recorded && !(action->flags & MS_ACTION_HIDDEN))
    record_instr(player, action);
  else
    ms_run_step(player->run);
  if (time <= playback->key_time && player->n_steps > 0)
    *key_step = player->n_steps - 1;
}

MsStage *ms_playback_record(const MsPlayback *playback, MsRun *run, uint32_t *key_step) {
  MsRecorder *recorder = ms_recorder_new(playback->function, MS_LANES_PASS, NULL, MS_RECORD_STEPS);
  Player player = {playback,          run,
                   recorder,          {recorder, &run->wave, ms_arena_new(), playback->lane},
                   .block = MS_NO_ID, .kept_cell = MS_NO_ID};
  *key_step = 0;
  for (const MsAction *action; (action = ms_run_peek(run));)
    record_action(&player, action, key_step);
  if (playback->key_time == run->trace.time && player.n_steps > 0)
    record_key(&player);
  else if (!run->trace.finished || run->trace.time > playback->last_time + 1)
    ms_recorder_say(recorder, "%s", _("The rest of the run is left out."));
  ms_arena_unref(player.rows.arena);
  return ms_recorder_finish(recorder);
}
