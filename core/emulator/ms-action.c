/* Finds out how an instruction is decoded, and runs what comes of it. */
#include "emulator/ms-action.h"

#include "emulator/isa/ms-alu.h"
#include "emulator/isa/ms-special.h"

#include <string.h>

void ms_decoder_add_source(MsDecoder *decoder, MsLocation at) {
  g_array_append_vals(decoder->sources, &(MsActionSource){at}, 1);
}

void ms_decoder_add_result(MsDecoder *decoder, MsLocation at) {
  g_array_append_val(decoder->results, at);
}

void ms_decoder_read(MsDecoder *decoder, const MsAction *action, uint32_t index) {
  ms_decoder_add_source(decoder,
                        ms_storage_operand(decoder->storage, &action->instr->operands[index]));
}

void ms_decoder_write(MsDecoder *decoder, const MsAction *action, uint32_t index) {
  ms_decoder_add_result(decoder,
                        ms_storage_operand(decoder->storage, &action->instr->operands[index]));
}

bool ms_decode_operands(MsDecoder *decoder, MsAction *action) {
  for (uint32_t i = 0, count = ms_instr_n_explicit(action->instr); i < count; i++)
    if (action->instr->operands[i].kind != MS_OPERAND_BLOCK || action->kind < MS_DO_JUMP)
      (i < action->instr->n_defs ? ms_decoder_write : ms_decoder_read)(decoder, action, i);
  return decoder->results->len == ms_opcode_n_defs(action->instr->desc);
}

static uint32_t block_position(const MsDecoder *decoder, const MsInstr *instr) {
  const MsFunction *function = decoder->storage->function;
  for (uint32_t i = 0; i < instr->n_operands; i++)
    if (instr->operands[i].kind == MS_OPERAND_BLOCK &&
        ms_function_block(function, instr->operands[i].block))
      return function->block_index[instr->operands[i].block];
  return MS_NO_ID;
}

static void *index_specials(void *unused) {
  const MsSpecial *const lists[] = {ms_move_specials, ms_control_specials, ms_lane_specials,
                                    ms_indirect_specials, ms_mode_specials};
  GHashTable *table = g_hash_table_new(g_str_hash, g_str_equal);
  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
    for (const MsSpecial *special = lists[i]; special->names; special++)
      ms_index_by_names(table, special->names, special);
  return table;
}

/* What is worked out once for each opcode. */
typedef struct {
  uint64_t key; /* The same for every encoding. */
  const MsSpecial *special;
  const MsMeaning *meanings[2];
} Opcode;

static const MsMeaning *find_dual_part(const char *name, size_t length) {
  g_autofree char *part = g_strdup_printf("V_%.*s", (int)length, name);
  part[ms_opcode_stem_length(part)] = '\0';
  return ms_meaning_find(part);
}

static Opcode look_up(const char *name) {
  static GOnce specials = G_ONCE_INIT;
  g_autofree char *stem = g_strndup(name, ms_opcode_stem_length(name));
  Opcode opcode = {ms_seed_from_text(g_str_equal(stem, "S_SETPC_B64_return") ? "SI_RETURN" : stem),
                   g_hash_table_lookup(g_once(&specials, index_specials, NULL), stem),
                   {ms_meaning_find(stem)}};
  const char *joint = strstr(stem, "_X_"), *first = stem + MIN(strlen(stem), strlen("V_DUAL_"));
  if (g_str_has_prefix(stem, "V_DUAL_") && joint > first) {
    opcode.meanings[1] = find_dual_part(joint + strlen("_X_"), strlen(joint));
    opcode.meanings[0] = opcode.meanings[1] ? find_dual_part(first, joint - first) : NULL;
  }
  return opcode;
}

static const Opcode *find_opcode(MsDecoder *decoder, const char *name) {
  Opcode *opcode = g_hash_table_lookup(decoder->operations, name);
  if (!opcode) {
    opcode = ms_arena_new0(decoder->arena, Opcode, 1);
    *opcode = look_up(name);
    g_hash_table_insert(decoder->operations, (char *)name, opcode);
  }
  return opcode;
}

static void *take_array(MsDecoder *decoder, GArray *array, uint32_t *count) {
  size_t size = (size_t)array->len * g_array_get_element_size(array);
  void *copy = size ? ms_arena_memdup(decoder->arena, array->data, size) : NULL;
  *count = array->len;
  g_array_set_size(array, 0);
  return copy;
}

static MsAction finish(MsDecoder *decoder, MsAction action) {
  action.sources = take_array(decoder, decoder->sources, &action.n_sources);
  action.results = take_array(decoder, decoder->results, &action.n_results);
  return action;
}

MsAction ms_action_move(MsDecoder *decoder, const MsInstr *instr, MsLocation to, MsLocation from) {
  MsAction action = {.instr = instr, .target = MS_NO_ID};
  ms_decoder_add_move(decoder, &action, to, from);
  return finish(decoder, action);
}

/* It also fails if a subregister index does not fit its register. Old tests have such indices, as
 * numbers that have since changed their meaning. */
static bool decode_special(MsDecoder *decoder, MsAction *action, const MsSpecial *special) {
  MsStorage *storage = decoder->storage;
  const MsOperand *earlier_misfit = storage->misfit;
  if (!action->instr->desc || ms_instr_n_explicit(action->instr) < special->n_operands)
    return false;
  action->kind = special->kind;
  action->execute = special->execute;
  bool fits = !special->decode || special->decode(decoder, action);
  if (storage->misfit == earlier_misfit || storage->misfit->kind == MS_OPERAND_REG)
    return fits &&
           (special->kind <= MS_DO_JUMP || decoder->sources->len > (special->kind == MS_DO_BREAK));
  storage->misfit = earlier_misfit;
  return false;
}

static bool decode_known(MsDecoder *decoder, MsAction *action, const Opcode *opcode) {
  if (opcode->meanings[0])
    return ms_alu_decode(decoder, action, opcode->meanings[0], opcode->meanings[1]);
  if (ms_action_decode_memory(decoder, action))
    return true;
  return opcode->special ? decode_special(decoder, action, opcode->special)
                         : ms_instr_is(action->instr, MS_OPCODE_META);
}

MsAction ms_action_decode(MsDecoder *decoder, const MsInstr *instr) {
  const Opcode *opcode = find_opcode(decoder, instr->opcode);
  MsAction blank = {.instr = instr, .key = opcode->key, .target = block_position(decoder, instr)};
  MsAction action = blank;
  if (!decode_known(decoder, &action, opcode)) {
    action = blank;
    ms_action_decode_unknown(decoder, &action);
  }
  return finish(decoder, action);
}

static void execute(MsWave *wave, const MsAction *action) {
  if (action->execute)
    action->execute(wave, action);
  else if (action->kind == MS_DO_MOVE)
    ms_execute_move(wave, action);
  else if (action->kind == MS_DO_REJOIN)
    ms_execute_rejoin(wave, action);
  else if (action->kind == MS_DO_UNKNOWN)
    ms_wave_execute_unknown(wave, action);
}

static void set_exec(MsWave *wave, uint64_t lanes) {
  ms_wave_set_scalar(wave, &wave->program->storage.exec, (MsValue){lanes});
  ms_wave_load_exec(wave);
}

void ms_wave_execute(MsWave *wave, const MsAction *action) {
  uint64_t exec = wave->exec;
  bool widens = action->flags & (MS_ACTION_WHOLE_WAVE | MS_ACTION_WHOLE_QUADS);
  if (widens)
    set_exec(wave, action->flags & MS_ACTION_WHOLE_WAVE ? UINT64_MAX : ms_whole_quads(exec));
  execute(wave, action);
  if (widens)
    set_exec(wave, exec);
}
