/* Runs an ALU instruction: reads all its sources, computes, and then writes all its results. */
#include "emulator/isa/ms-alu.h"
#include "emulator/isa/ms-fetch.h"
#include "emulator/isa/ms-mode-write.h"

static MsAluMode mode_for(const MsWave *wave, const MsAluInstr *alu) {
  uint32_t mode = wave->cells[wave->program->storage.mode.cell][0].bits;
  return (MsAluMode){mode, alu->has_mode_bits && mode & MS_MODE_IEEE,
                     !alu->has_mode_bits || mode & MS_MODE_DX10_CLAMP};
}

static MsValue evaluate(MsWave *wave, const MsAluInstr *alu, const MsOperation *operation,
                        uint64_t lanes, const MsValue *const *sources, MsValue *results) {
  if (wave->input.two_compilers && !wave->may_have_overflowed)
    wave->may_have_overflowed = ms_alu_may_overflow(operation, lanes, sources);
  return operation->meaning->real
             ? ms_alu_evaluate_real(operation, mode_for(wave, alu), lanes, sources, results)
             : ms_alu_evaluate_integer(operation, lanes, sources, results);
}

static MsValue place(const MsWave *wave, const MsAction *action, const MsOperation *operation,
                     uint32_t lane, MsValue value) {
  uint64_t field = ms_low_bits(operation->bits) << operation->shift;
  MsValue rest = {0, operation->rest == MS_REST_UNRELIABLE ? UINT64_MAX : 0};
  if (operation->rest == MS_REST_SIGN)
    rest = ms_value_shift_left(ms_value_sign_extend(value, operation->bits), operation->shift);
  else if (operation->rest == MS_REST_KEPT)
    rest = ms_wave_get(wave, &action->sources[operation->kept].at, 0, lane);
  else if (operation->rest == MS_REST_STALE)
    rest = (MsValue){ms_wave_get(wave, &operation->to, 0, lane).bits, UINT64_MAX};
  return ms_value_blend(field, ms_value_shift_left(value, operation->shift), rest);
}

/* A second result in an SGPR is a mask with the same bit for every lane. */
static void write_scalar_flag(MsWave *wave, const MsAction *action, MsValue flag) {
  const MsAluInstr *alu = action->detail;
  for (uint32_t i = alu->first_flag; i < action->n_results; i++)
    ms_wave_set_scalar(wave, &action->results[i], ms_value_sign_extend(flag, 1));
}

static MsValue compute_scalar(MsWave *wave, const MsAction *action, const MsOperation *operation,
                              MsValue *flag) {
  MsValue s[MS_MAX_SOURCES] = {0}, result;
  for (uint32_t i = 0; i < operation->n_sources; i++) {
    const MsActionSource *source = &action->sources[operation->first_source + i];
    s[i] = ms_wave_get(wave, &source->at, 0, 0);
    s[i] = source->is_mask ? ms_value_is_nonzero(s[i]) : ms_apply_modifiers(source, s[i]);
  }
  *flag = evaluate(wave, action->detail, operation, 1, (const MsValue *[]){s, s + 1, s + 2, s + 3},
                   &result);
  if (operation->meaning->result == MS_B1 || operation->meaning->traits & MS_SCC_NONZERO)
    *flag = ms_value_is_nonzero(result);
  return operation->bits ? place(wave, action, operation, 0, result) : result;
}

static void execute_scalar(MsWave *wave, const MsAction *action) {
  const MsAluInstr *alu = action->detail;
  MsMeaningTraits traits = alu->operations[0].meaning->traits;
  MsValue results[2] = {0}, flag = {0};
  for (uint32_t i = 0; i < alu->n_operations; i++)
    results[i] = compute_scalar(wave, action, &alu->operations[i], &flag);
  for (uint32_t i = 0; i < alu->n_operations; i++)
    ms_wave_set_scalar(wave, &alu->operations[i].to,
                       traits & MS_SAVES_EXEC ? (MsValue){wave->exec} : results[i]);
  if (traits & (MS_SAVES_EXEC | MS_WRITES_EXEC))
    ms_wave_set_scalar(wave, &wave->program->storage.exec, results[0]);
  if (traits == MS_WRITES_EXEC) /* SI_INIT_EXEC says which lanes the wave starts with. */
    wave->live = results[0].bits & ms_low_bits(wave->n_lanes);
  if (alu->first_flag < action->n_results)
    wave->tested = traits & MS_SCC_NONZERO ? results[0] : (MsValue){0, UINT64_MAX};
  write_scalar_flag(wave, action, flag);
}

static bool is_uniform(const MsAction *action, const MsOperation *operation) {
  for (uint32_t i = 0; i < operation->n_sources; i++) {
    const MsActionSource *source = &action->sources[operation->first_source + i];
    if (source->is_mask || source->at.kind == MS_LOCATION_VECTOR)
      return false;
  }
  return !(operation->meaning->traits & MS_READS_LANE);
}

/* Returns the second result, with a zero for each lane that does not write. */
static MsValue compute_vector(MsWave *wave, const MsAction *action, const MsRouting *routing,
                              const MsOperation *operation, MsValue *results) {
  MsValue rows[MS_MAX_SOURCES][MS_MAX_LANES];
  const MsValue *sources[MS_MAX_SOURCES] = {ms_zero_row, ms_zero_row, ms_zero_row, ms_zero_row};
  for (uint32_t i = 0; i < operation->n_sources; i++) {
    uint32_t index = operation->first_source + i;
    bool is_src0 = action->sources[index].at.operand == action->sources[0].at.operand;
    ms_fetch_row(wave, action, routing, index, is_src0, rows[i]);
    sources[i] = rows[i];
  }
  uint64_t lanes = routing->writers, computed = is_uniform(action, operation) ? 1 : lanes;
  MsValue flags = evaluate(wave, action->detail, operation, computed, sources, results);
  if (computed != lanes) {
    for (MS_EACH_LANE(lane, lanes))
      results[lane] = results[0];
    flags = ms_value_and(ms_value_sign_extend(flags, 1), (MsValue){lanes});
  }
  for (MS_EACH_LANE(lane, operation->bits ? lanes : 0))
    results[lane] = place(wave, action, operation, lane, results[lane]);
  /* Index mode would take it to registers that it does not name. */
  for (MS_EACH_LANE(lane, wave->index_mode ? lanes : 0))
    results[lane] = (MsValue){~results[lane].bits, UINT64_MAX};
  return operation->meaning->result == MS_B1 ? ms_row_to_mask(results, lanes) : flags;
}

static void write_vector_flags(MsWave *wave, const MsAction *action, MsValue flags,
                               const MsValue *results) {
  const MsAluInstr *alu = action->detail;
  for (uint32_t i = alu->first_flag; i < action->n_results; i++) {
    MsValue value = flags;
    if (ms_location_is_scc(&action->results[i]) &&
        alu->operations[0].meaning->traits & MS_SCC_NONZERO)
      value = ms_value_is_nonzero(ms_row_to_scalar(results, wave->exec));
    else if (ms_location_is_scc(&action->results[i]))
      value = (MsValue){flags.bits >> ms_first_lane(wave->exec),
                        flags.undefined || !wave->exec || (flags.bits && flags.bits != wave->exec)};
    ms_wave_set_scalar(wave, &action->results[i], value);
  }
}

static void execute_vector(MsWave *wave, const MsAction *action) {
  const MsAluInstr *alu = action->detail;
  MsRouting routing = ms_route(wave, action);
  MsValue results[2][MS_MAX_LANES], flags = {0};
  for (uint32_t i = 0; routing.writers && i < alu->n_operations; i++)
    flags = compute_vector(wave, action, &routing, &alu->operations[i], results[i]);

  bool has_old = action->dpp.old.kind == MS_LOCATION_VECTOR && alu->first_flag > 0;
  for (MS_EACH_LANE(lane, has_old ? wave->exec & ~routing.writers : 0))
    ms_wave_set(wave, &action->results[0], 0, lane, ms_wave_get(wave, &action->dpp.old, 0, lane));
  for (uint32_t i = 0; i < alu->n_operations; i++) {
    const MsLocation *to = &alu->operations[i].to;
    if (to->kind == MS_LOCATION_VECTOR)
      ms_write_row(wave, to, 0, routing.writers, results[i]);
    else if (to->kind != MS_LOCATION_CONSTANT)
      ms_wave_set_scalar(wave, to, ms_row_to_scalar(results[i], routing.writers));
  }
  write_vector_flags(wave, action, flags, results[0]);
}

static void execute_reduction(MsWave *wave, const MsAction *action, const MsOperation *operation) {
  MsValue row[MS_MAX_LANES], total = {0, wave->exec ? 0 : UINT64_MAX};
  ms_fetch_row(wave, action, &(MsRouting){wave->exec}, 0, false, row);
  for (MS_EACH_LANE(lane, wave->exec)) {
    if (lane == ms_first_lane(wave->exec) && !(operation->meaning->traits & MS_CARRIES))
      total = row[lane];
    else
      ms_alu_evaluate_integer(
          operation, 1, (const MsValue *[]){&total, &row[lane], ms_zero_row, ms_zero_row}, &total);
  }
  ms_wave_set_scalar(wave, &operation->to, total);
}

void ms_alu_execute(MsWave *wave, const MsAction *action) {
  const MsOperation *first = ((const MsAluInstr *)action->detail)->operations;
  if (first->meaning->traits & MS_REDUCES)
    execute_reduction(wave, action, first);
  else if (action->kind == MS_DO_SCALAR)
    execute_scalar(wave, action);
  else
    execute_vector(wave, action);
}
