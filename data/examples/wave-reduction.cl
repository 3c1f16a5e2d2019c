/* The source of wave-reduction.mir, which is the first body that this prints, without its
 * types and references to IR:
 *
 *   clang-22 -cl-std=CL2.0 -target amdgcn-amd-amdhsa -mcpu=gfx900 -nogpulib -O2 -S \
 *     -mllvm -stop-before=gcn-dpp-combine -mllvm -simplify-mir wave-reduction.cl -o -
 */
enum { ROW_SHR = 0x110, ROW_BCAST_15 = 0x142, ROW_BCAST_31 = 0x143, WAVE_SHR_1 = 0x138 };

/* Lanes with no source get 0. */
#define FROM(value, control, rows) __builtin_amdgcn_update_dpp(0, value, control, rows, 0xf, false)

/* A running sum over the 64 lanes. Each lane stores the sum of those below it, and the last one
 * the total. */
kernel void wave_sum(global int *values, global int *total) {
  uint lane = __builtin_amdgcn_workitem_id_x();
  int sum = values[lane];
  sum += FROM(sum, ROW_SHR + 1, 0xf);
  sum += FROM(sum, ROW_SHR + 2, 0xf);
  sum += FROM(sum, ROW_SHR + 4, 0xf);
  sum += FROM(sum, ROW_SHR + 8, 0xf);
  sum += FROM(sum, ROW_BCAST_15, 0xa);
  sum += FROM(sum, ROW_BCAST_31, 0xc);
  values[lane] = FROM(sum, WAVE_SHR_1, 0xf);
  if (lane == 63)
    *total = sum;
}
