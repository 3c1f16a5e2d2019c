/* A kernel with nested loops between chains of bounds checks. */
kernel void blur_rows(global float *out, global const float *in, constant float *weight,
                      int width, int rows, int taps, float limit) {
  local float tile[512];
  int x = __builtin_amdgcn_workitem_id_x();
#pragma unroll
  for (int i = 0; i < 8; i++)
    if (x + 64 * i < width)
      tile[x + 64 * i] = in[x + 64 * i];
  __builtin_amdgcn_s_barrier();

  float total = 0;
  for (int r = 0; r < rows; r++) {
    float sum = 0;
#pragma nounroll
    for (int k = 0; k < taps; k++) {
      sum += tile[x + k] * weight[r * taps + k];
      if (sum > limit)
        out[r * width + k] = sum;
    }
    total += sum;
  }
#pragma unroll
  for (int i = 0; i < 10; i++)
    if (x + 64 * i < width)
      out[x + 64 * i] = total;
#pragma nounroll
  for (int i = x; i < width; i += 64)
    if (in[i] < 0)
      out[i] = 0;
#pragma unroll
  for (int i = 1; i < 6; i++)
    if (x < rows >> i)
      out[rows * i + x] = limit;
}
