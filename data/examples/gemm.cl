/* C = A B. Each work-item sums a
 * tile of C in its registers. */
#define TILE 12
#define DEPTH 16

__attribute__((reqd_work_group_size(512, 1, 1)))
kernel void gemm(global float *c, global const float *a,
                 global const float *b, int m, int n, int depth) {
  local float slab[DEPTH][TILE];
  int id = __builtin_amdgcn_workitem_id_x();
  int row = __builtin_amdgcn_workgroup_id_x() * TILE;
  float sum[TILE][TILE] = {0};

  for (int at = 0; at < depth; at += DEPTH) {
    if (id < TILE * DEPTH)
      slab[id / TILE][id % TILE] = a[(row + id % TILE) * depth + at + id / TILE];
    __builtin_amdgcn_s_barrier();
#pragma nounroll
    for (int k = 0; k < DEPTH; k++) {
      int first = (at + k) * n + id * TILE;
#pragma unroll
      for (int j = 0; j < TILE; j++) {
        float y = b[first + j];
#pragma unroll
        for (int i = 0; i < TILE; i++) {
          float x = slab[k][i];
          sum[i][j] += x * y;
        }
      }
    }
    __builtin_amdgcn_s_barrier();
  }

#pragma unroll
  for (int i = 0; i < TILE; i++) {
    if (row + i >= m)
      continue;
#pragma unroll
    for (int j = 0; j < TILE; j++)
      c[(row + i) * n + id * TILE + j] = sum[i][j];
  }
}
