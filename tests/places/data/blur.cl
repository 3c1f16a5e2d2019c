#include "dot.h"

__kernel void blur(__global const float *in, __global const float *weight, __global float *out,
                   int rows, int taps) {
  int id = __builtin_amdgcn_workitem_id_x();
  for (int r = 0; r < rows; r++) {
    float tile[24];
    for (int i = 0; i < 24; i++)
      tile[i] = in[r * 4096 + i * 64 + id]; /* These stay live through the loop below. */
    for (int k = 0; k < taps; k++) {
      float sum = 0;
      for (int i = 0; i < 24; i++)
        sum = sum * weight[k] + tile[i];
      out[(r * 64 + k) * 64 + id] = sum;
    }
  }
  out[id] += dot4(in + id, weight);
}
