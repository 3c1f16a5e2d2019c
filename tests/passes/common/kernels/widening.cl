/* 32-bit DPP moves into 64-bit results. llc 22 folds these into code that fails the verifier. */
#define LANE __builtin_amdgcn_workitem_id_x()
#define NEIGHBOUR(value) __builtin_amdgcn_update_dpp(value, value, 0xb1, 0xf, 0xf, true)

kernel void widen_neighbour(global int *values, global double *wide) {
  wide[LANE] = NEIGHBOUR(values[LANE]);
}

kernel void shift_by_neighbour(global int *amounts, global long *values) {
  values[LANE] <<= NEIGHBOUR(amounts[LANE]);
}
