/* The set of saved SGPRs has changed between versions of LLVM. A function is held to those that all
 * versions save, and a call destroys only those that none does. */
#include "emulator/abi/ms-convention.h"

#include <string.h>

enum {
  N_SGPRS = 106,
  N_VGPRS = 256,
  RETURN_ADDRESS = 30,
  STACK_POINTER = 32,
  BASE_POINTER = 34,
  FIRST_SAVED_VGPR = 40,
  FIRST_SAVED_AGPR = 32,
};

typedef struct {
  uint32_t cell;
  MsWord row[MS_MAX_LANES];
} Remembered;

typedef struct {
  uint32_t sgpr, vgpr, agpr;
} Banks;

static Banks find_banks(void) {
  return (Banks){ms_named_cell("sgpr0"), ms_named_cell("vgpr0"), ms_named_cell("agpr0")};
}

/* From 40 on, eight are saved and eight are not. */
static bool is_saved_vgpr(uint32_t number) {
  return number >= FIRST_SAVED_VGPR && number < N_VGPRS && number & 8;
}

static bool is_saved_sgpr(uint32_t number, bool is_graphics) {
  if (is_graphics)
    return (number >= 4 && number <= STACK_POINTER + 1) || (number >= 64 && number < N_SGPRS);
  return (number >= RETURN_ADDRESS && number < 40) ||
         (number >= 48 && number < N_SGPRS && (number >= 96 || !(number & 8)));
}

static bool is_graphics(const MsProgram *program) {
  return g_strcmp0(program->function->header->calling_convention, "amdgpu_gfx") == 0;
}

/* Without the IR, the convention may be either. */
static bool must_save_sgpr(const MsProgram *program, uint32_t number) {
  return is_saved_sgpr(number, is_graphics(program)) &&
         (!program->abi.lacks_ir || is_saved_sgpr(number, true));
}

GArray *ms_convention_remember(const MsWave *wave, GArray *reused) {
  const MsProgram *program = wave->program;
  GArray *remembered =
      reused ? g_array_set_size(reused, 0) : g_array_new(false, false, sizeof(Remembered));
  if (!program->abi.is_callable)
    return remembered;
  Banks banks = find_banks();
  for (uint32_t cell = 0; cell < program->storage.n_physical_cells; cell++) {
    bool counts = cell - banks.vgpr < N_VGPRS ||
                  cell - program->storage.exec.cell < wave->n_lanes / 32 ||
                  must_save_sgpr(program, cell - banks.sgpr);
    if (!(program->storage.cells->data[cell] & MS_CELL_USED) || !counts)
      continue;
    g_array_set_size(remembered, remembered->len + 1);
    Remembered *last = &g_array_index(remembered, Remembered, remembered->len - 1);
    last->cell = cell;
    memcpy(last->row, wave->cells[cell], sizeof last->row);
  }
  return remembered;
}

static bool is_returned(const MsAction *leaving, uint32_t cell) {
  for (uint32_t i = 0; i < leaving->n_sources; i++) {
    const MsLocation *at = &leaving->sources[i].at;
    if (at->kind != MS_LOCATION_CONSTANT && cell - at->cell < (at->bits + 31U) / 32)
      return true;
  }
  return false;
}

void ms_convention_check(const MsWave *wave, const GArray *remembered, const MsAction *leaving,
                         GArray *unrestored) {
  uint32_t first_vgpr = ms_named_cell("vgpr0");
  for (uint32_t i = 0; i < remembered->len; i++) {
    const Remembered *old = &g_array_index(remembered, Remembered, i);
    uint32_t number = old->cell - first_vgpr;
    uint64_t lanes = number >= N_VGPRS ? 1 : is_saved_vgpr(number) ? UINT64_MAX : ~wave->first_exec;
    if (is_returned(leaving, old->cell))
      continue;
    for (MS_EACH_LANE(lane, lanes & ms_low_bits(wave->n_lanes))) {
      MsUnrestored lost = {.cell = old->cell,
                           .lane = lane,
                           .expected = old->row[lane].bits,
                           .found = wave->cells[old->cell][lane].bits,
                           .is_lane_off = number < N_VGPRS && !(wave->first_exec >> lane & 1)};
      if (lost.expected != lost.found) {
        g_array_append_val(unrestored, lost);
        break;
      }
    }
  }
}

/* All callers of a local function are known, and llc may tell them what it destroys instead. A test
 * that was written by hand does not say which registers hold values of the whole wave. */
bool ms_convention_is_job_of(const char *pass, const MsProgram *program, const MsUnrestored *lost) {
  const MsFunctionHeader *header = program->function->header;
  const char *linkage = header->signature ? header->signature + strspn(header->signature, " ") : "";
  const char *convention = header->calling_convention;
  if (!pass || !header->signature || g_str_has_prefix(linkage, "internal ") ||
      g_str_has_prefix(linkage, "private ") ||
      (convention && !is_graphics(program) && !g_str_equal(convention, "fastcc")))
    return false;
  Banks banks = find_banks();
  uint32_t sgpr = lost->cell - banks.sgpr;
  if (sgpr < N_SGPRS)
    return g_str_equal(pass, "si-lower-sgpr-spills") && sgpr > BASE_POINTER;
  return g_str_equal(pass, "prologepilog") && lost->cell - banks.vgpr < N_VGPRS &&
         (program->abi.is_from_ir || !lost->is_lane_off);
}

char *ms_convention_name(uint32_t cell) {
  Banks banks = find_banks();
  if (cell - banks.sgpr < N_SGPRS)
    return g_strdup_printf("$sgpr%u", cell - banks.sgpr);
  return cell - banks.vgpr < N_VGPRS ? g_strdup_printf("$vgpr%u", cell - banks.vgpr)
                                     : g_strdup("$exec");
}

/* Calls and returns. */

static void destroy_unsaved(MsWave *wave, MsRegisterMask mask) {
  const MsStorage *storage = &wave->program->storage;
  Banks banks = find_banks();
  for (uint32_t cell = 0; cell < storage->n_physical_cells; cell++) {
    uint32_t sgpr = cell - banks.sgpr, vgpr = cell - banks.vgpr;
    bool is_vector =
        (vgpr < N_VGPRS && !is_saved_vgpr(vgpr)) || cell - banks.agpr < FIRST_SAVED_AGPR;
    bool is_scalar = (sgpr >= 4 && sgpr < RETURN_ADDRESS && mask != MS_MASK_GRAPHICS) ||
                     cell - storage->vcc.cell < 2 || cell == storage->scc.cell;
    if (!(storage->cells->data[cell] & MS_CELL_USED) || !(is_vector || is_scalar))
      continue;
    uint32_t garbage = ms_seed_mix(wave->noise + wave->memory.n_calls, cell);
    for (MS_EACH_LANE(lane, is_vector ? wave->exec : 1))
      wave->cells[cell][lane] = (MsWord){garbage + lane, UINT32_MAX};
  }
}

/* The callee is not run. It returns values that the seed picks. */
static void execute_call(MsWave *wave, const MsAction *action) {
  ms_memory_call(&wave->memory,
                 action->flags & MS_ACTION_RETURNS ? UINT32_MAX : ms_wave_stack_pointer(wave));
  if (action->flags & MS_ACTION_RETURNS)
    return;
  if (ms_action_effect(action)->mask != MS_MASK_UNKNOWN)
    destroy_unsaved(wave, ms_action_effect(action)->mask);
  ms_wave_set_scalar(wave, &ms_action_effect(action)->return_address,
                     (MsValue){wave->noise, UINT64_MAX});
  for (const MsLocation *result = action->results; result < action->results + action->n_results;
       result++)
    for (uint32_t chunk = 0; chunk < ms_location_chunks(result); chunk++)
      for (MS_EACH_LANE(lane, result->kind == MS_LOCATION_VECTOR ? wave->exec : 1)) {
        uint64_t hash =
            ms_seed_mix(ms_seed_mix(wave->memory.n_calls, result->cell + 2 * chunk), lane);
        ms_wave_set(wave, result, chunk, lane,
                    (MsValue){ms_input_word(wave->input, hash) |
                              (uint64_t)ms_input_word(wave->input, ~hash) << 32});
      }
}

/* A dump lists the first registers of a mask. One that llc has worked out for a callee has EXEC or
 * FLAT_SCR. */
static MsRegisterMask read_mask(const char *text) {
  if (g_str_has_prefix(text, "csr_amdgpu"))
    return strstr(text, "_gfx") && !strstr(text, "amdgpu_gfx90a") ? MS_MASK_GRAPHICS
           : strstr(text, "regs") && !strstr(text, "highregs")    ? MS_MASK_UNKNOWN
                                                                  : MS_MASK_C;
  if (!g_str_has_prefix(text, "<regmask $") || strstr(text, "$exec ") || strstr(text, "$flat_scr "))
    return MS_MASK_UNKNOWN;
  return strstr(text, "$sgpr4 ") ? MS_MASK_GRAPHICS : MS_MASK_C;
}

static bool is_passed(const MsOperand *operand) {
  static const char *const ambient[] = {"exec", "exec_lo", "mode", "scc", "sgpr32", "sp_reg"};
  for (size_t i = 0; i < G_N_ELEMENTS(ambient); i++)
    if (g_str_equal(operand->text, ambient[i]))
      return false;
  return true;
}

static void add_passed(MsDecoder *decoder, MsAction *action, const MsOperand *operand) {
  MsLocation at = ms_storage_operand(decoder->storage, operand);
  if (ms_operand_is_def(operand)) {
    ms_decoder_add_result(decoder, at);
    return;
  }
  ms_decoder_add_source(decoder, at);
  action->key = ms_seed_mix(ms_seed_mix(action->key, at.kind == MS_LOCATION_VECTOR), at.bits);
  action->flags |= MS_ACTION_OBSERVED | (at.kind == MS_LOCATION_VECTOR ? MS_ACTION_LANEWISE : 0);
}

bool ms_decode_call_or_return(MsDecoder *decoder, MsAction *action) {
  static const char *const names[] = {
      "SI_CALL",  "SI_CALL_ISEL", "S_SWAPPC_B64",       "SI_TCRETURN",         "SI_TCRETURN_GFX",
      "S_ENDPGM", "SI_RETURN",    "S_SETPC_B64_return", "SI_RETURN_TO_EPILOG", NULL};
  const MsInstr *instr = action->instr;
  if (!ms_instr_is(instr, MS_OPCODE_CALL | MS_OPCODE_RETURN) ||
      !g_strv_contains(names, instr->opcode))
    return false;
  bool calls = ms_instr_is(instr, MS_OPCODE_CALL);
  bool to_epilog = g_str_has_suffix(instr->opcode, "EPILOG");
  MsEffect *effect = ms_effect_new(decoder, action, calls ? MS_EFFECT_CALL : MS_EFFECT_RETURN,
                                   calls ? execute_call : ms_effect_do_nothing);
  action->key = effect->kind;
  action->flags |= (ms_instr_is(instr, MS_OPCODE_RETURN) ? MS_ACTION_RETURNS : 0) |
                   (to_epilog ? MS_ACTION_INEXACT : 0);
  for (uint32_t i = 0; i < instr->n_operands; i++) {
    const MsOperand *operand = &instr->operands[i];
    if (operand->kind == MS_OPERAND_REG_MASK)
      effect->mask = read_mask(operand->text);
    if (operand->kind != MS_OPERAND_REG || !is_passed(operand))
      continue;
    bool is_target = calls && i == instr->n_defs;
    /* The prologue of an entry function completes the scratch descriptor. */
    bool is_descriptor = calls && !decoder->storage->abi->is_callable &&
                         g_str_equal(operand->text, "sgpr0_sgpr1_sgpr2_sgpr3");
    if (is_target || to_epilog || (operand->flags & MS_OPERAND_IMPLICIT && !is_descriptor))
      add_passed(decoder, action, operand);
    else if (i < instr->n_defs)
      effect->return_address = ms_storage_operand(decoder->storage, operand);
  }
  /* It has yet to become a loop of calls, one for each target. */
  if (calls && decoder->sources->len > 0 &&
      g_array_index(decoder->sources, MsActionSource, 0).at.kind == MS_LOCATION_VECTOR)
    action->flags |= MS_ACTION_INEXACT;
  return true;
}
