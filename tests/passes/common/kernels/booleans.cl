/* Booleans that cross divergent branches and loops, and arithmetic that needs rounding modes. */
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

static int lane(void) {
  return __builtin_amdgcn_workitem_id_x();
}

kernel void either_side(global const int *in, global int *out) {
  int i = lane();
  bool hit;
  if (in[i] > 0) {
    out[i + 64] = 1;
    hit = in[i + 1] == 3;
  } else {
    hit = in[i * 2] < -7;
  }
  if (hit)
    out[i] = 5;
}

kernel void linear_search(global const int *in, global int *out, int n) {
  int key = in[lane()];
  bool found = false;
  int at = 0;
  for (; at < n; at++) {
    if (in[at + 64] == key) {
      found = true;
      break;
    }
  }
  if (found)
    out[lane()] = at;
  else
    out[lane() + 64] = -1;
}

kernel void nested_search(global const int *in, global int *out, int rows) {
  int i = lane();
  bool odd = false;
  for (int row = 0; row < rows; row++) {
    for (int column = 0; column < in[i]; column++) {
      int value = in[row * 64 + column];
      if (value == i)
        goto done;
      if (value < 0)
        continue;
      if (value > 1000)
        break;
      odd ^= in[value] > i;
    }
    out[row] = odd;
  }
  out[i + 128] = 2;
done:
  if (odd)
    out[i] = 1;
}

kernel void state_machine(global const char *text, global int *out) {
  global const char *p = text + lane();
  bool quoted = false, escaped = false;
  int fields = 0;
  for (; *p; p++) {
    switch (*p) {
    case '"':
      quoted = escaped ? quoted : !quoted;
      escaped = false;
      break;
    case '\\':
      escaped = !escaped;
      break;
    case ',':
      if (!quoted)
        out[fields++] = p - text;
      break;
    case '\n':
      if (!quoted)
        return;
    default:
      escaped = false;
    }
  }
  out[lane()] = quoted ? -1 : escaped ? -2 : fields;
}

kernel void swap_flags(global const int *in, global int *out) {
  int i = lane();
  bool a = in[i] > 0, b = in[i + 64] > 0;
  for (int n = in[i + 128]; n > 0; n >>= 1) {
    bool t = a;
    a = b;
    b = t;
    if (a)
      out[n] = i;
  }
  if (a && !b)
    out[i] = 0;
}

kernel void uniform_then_divergent(global const float *in, global float *out, int mode) {
  int i = lane();
  bool keep = true;
  if (mode == 1) {
    keep = in[i] > 0;
  } else if (mode == 2) {
    while (in[i] < out[i] && (keep = in[i + 1] != 0))
      i += 64;
  }
  if (keep)
    out[i] = in[i];
}

kernel void newton(global const double *in, global half *out, int limit) {
  double c = in[lane()], x = c;
  bool converged = false;
  for (int step = 0; step < limit && !converged; step++) {
    double next = 0.5 * (x + c / x);
    converged = next == x;
    if (next < 0)
      out[step] = (half)((float)next / (float)c) * out[step + 1];
    x = next;
  }
  if (converged)
    out[lane()] = (half)x;
}
