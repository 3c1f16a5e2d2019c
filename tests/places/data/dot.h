static inline float scale(float x, float k) {
  return x * k + 1.0f;
}

static inline float dot4(__global const float *a, __global const float *b) {
  float s = 0;
  for (int i = 0; i < 4; i++)
    s += scale(a[i], b[i]);
  return s;
}
