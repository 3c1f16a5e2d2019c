#!/bin/sh
# Makes the inputs of the benchmarks in the folder given. Needs clang-22, llc-22, and Debian's
# libstb-dev and libclc-22. Files that are already there are kept.
set -eu

out=${1:?usage: make-inputs.sh FOLDER}
clang=${CLANG:-clang-22}
llc=${LLC:-llc-22}
extract=${LLVM_EXTRACT:-llvm-extract-22}
here=$(dirname -- "$0")
mkdir -p "$out"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# compile_ir NAME LLC-ARGS: from IR on standard input.
compile_ir() {
  name=$1
  shift
  "$llc" "$@" -o "$work/$name.mir"
  # A failure earlier in the pipeline leaves llc with an empty module.
  grep -q '^body:' "$work/$name.mir"
  mv "$work/$name.mir" "$out/$name.mir"
}

# to_mir NAME [LLC-ARGS]: the code just after instruction selection.
to_mir() {
  compile_ir "$@" -stop-after=finalize-isel
}

# generate SHAPE SIZE
generate() {
  wanted "$1-$2" || return 0
  awk -v shape="$1" -v size="$2" -f "$here/generate.awk" >"$work/generated"
  mv "$work/generated" "$out/$1-$2.mir"
}

# compile_c CLANG-ARGS: C on standard input to IR.
compile_c() {
  "$clang" --target=x86_64-linux-gnu -x c -w -S -emit-llvm -o - "$@" -
}

stb_source() {
  printf '#define STB_IMAGE_IMPLEMENTATION\n#include <stb/stb_image.h>\n'
}

# A bytecode loop: one switch, handlers with checks and small loops, and shared ways out.
interpreter_source() {
  awk -v handlers="$1" 'BEGIN {
    print "long slow(int, long, long); int check(int, long); void trace(int, long); long fail(long);"
    print "long interpret(const unsigned short *pc, long *sp, long *heap) {"
    print "  long a, b = 0;\n  for (;;) {\n    a = sp[0];\n    switch (*pc++) {"
    for (i = 0; i < handlers; i++) {
      printf "    case %d:\n", i
      if (i % 5 == 0)
        printf "      if (a & %d) b = slow(%d, a, b); else heap[%d] = a + b;\n", i + 1, i, i
      if (i % 3 != 1)
        printf "      if (check(%d, a)) goto error%d;\n", i, i % 4
      if (i % 4 == 2)
        printf "      while (check(%d, b)) { if (heap[b] > %d) trace(%d, b); b += a; }\n", i, i, i
      printf "      if (sp[1] > %d) { trace(%d, a); if (sp[2] == b) sp[%d] = slow(%d, b, a); }\n",
        i, i, i % 7, i
      if (i % 6 == 1)
        printf "      if (heap[%d] < a) { pc += *pc; continue; }\n", i
      printf "      sp += %d; heap[%d] ^= b;\n      break;\n", i % 3 - 1, i + 1
    }
    print "    default:\n      return a;\n    }\n  }"
    for (i = 3; i >= 0; i--)
      printf "error%d:\n  trace(-%d, b);\n", i, i + 1
    print "  return fail(a);\n}"
  }'
}

# Nested conditionals and loops that come to about as many blocks as asked for.
structured_source() {
  awk -v blocks="$1" '
    function pick(n) { seed = (seed * 75 + 74) % 65537; return seed % n }
    function statements(depth,   count) {
      for (count = 1 + pick(2); count > 0; count--) statement(depth)
    }
    function statement(depth,   kind) {
      kind = depth > 4 || made >= blocks ? 0 : pick(6)
      id++
      if (kind < 2) { printf "work(%d, p[%d]);\n", id, id % 64; return }
      made += kind == 2 ? 2 : 3
      printf "%s (test(%d)) {\n", kind == 5 ? "while" : "if", id
      statements(depth + 1)
      if (kind == 3 || kind == 4) { print "} else {"; statements(depth + 1) }
      print "}"
    }
    BEGIN {
      seed = 1
      print "int test(int); void work(int, int);\nvoid structured(int *p) {"
      while (made < blocks) statement(0)
      print "}"
    }'
}

kernel_source() {
  cat <<'END'
static int lane(void) { return __builtin_amdgcn_workitem_id_x(); }
kernel void escape_time(global const double *in, global float *out, int limit) {
  double c = in[lane()], z = 0;
  int steps = 0;
  bool escaped = false;
  while (steps < limit && !escaped) {
    z = z * z + c;
    if (z < 0)
      out[steps] = z;
    escaped = z > 2 || in[steps] == z;
    steps++;
  }
  int sum = steps;
  sum += __builtin_amdgcn_update_dpp(0, sum, 0x111, 0xf, 0xf, true);
  sum += __builtin_amdgcn_update_dpp(0, sum, 0x112, 0xf, 0xf, true);
  if (escaped)
    out[lane()] = sum;
}
END
}

# library_ir WIDTHS: mathematical functions of OpenCL's library, on scalars and on such vectors.
library_ir() {
  names='fmod|remainder|remquo|pow|pown|powr|rootn|tgamma|lgamma|erf|erfc|atan2|sin|cos|tan|cbrt'
  names="$names|hypot|ldexp|nextafter|ilogb|log1p|asinh|acosh|atanh|sinh|cosh|expm1"
  "$extract" --recursive "--rfunc=^_Z[0-9]+($names)(Dv[$1]_)?[fd]" \
    /usr/lib/clc/amdgcn-amd-amdhsa.bc -o -
}

sprintf_ir() {
  printf '#define STB_SPRINTF_IMPLEMENTATION\n#include <stb/stb_sprintf.h>\n' |
    compile_c -O2 "$@" >"$work/sprintf.ll"
}

module_source() {
  printf '#define STB_DEFINE\n#include <stb/stb.h>\n'
  for library in image image_write rect_pack truetype; do
    printf '#define STB_%s_IMPLEMENTATION\n#include <stb/stb_%s.h>\n' \
      "$(echo $library | tr '[:lower:]' '[:upper:]')" $library
  done
}

wanted() {
  [ ! -s "$out/$1.mir" ]
}

if wanted amdgpu-kernel; then
  kernel_source |
    "$clang" --target=amdgcn-amd-amdhsa -mcpu=gfx900 -nogpulib -x cl -O2 -S -emit-llvm -o - - |
    to_mir amdgpu-kernel -mcpu=gfx900
fi
if wanted stb-all || wanted stb-500; then
  stb_source | compile_c -O3 >"$work/stb.ll"
  to_mir stb-all <"$work/stb.ll"
  "$extract" --func=stbi__load_main "$work/stb.ll" -o - | to_mir stb-500
fi
if [ ! -s "$out/stb.s" ]; then
  stb_source | compile_c -O2 -gline-tables-only | "$llc" -o "$work/stb.s"
  mv "$work/stb.s" "$out/stb.s"
fi
if [ ! -s "$out/stb-500.log" ]; then
  stb_source | compile_c -O3 | "$extract" --func=stbi__load_main - -o - |
    "$llc" -O3 -print-after=greedy,virtregrewriter -o /dev/null 2>"$work/log"
  mv "$work/log" "$out/stb-500.log"
fi
if wanted interpreter-3000; then
  interpreter_source 436 | compile_c -O1 | to_mir interpreter-3000
fi
for blocks in 1000 10000; do
  if wanted "structured-$blocks"; then
    structured_source "$blocks" | compile_c -O0 | to_mir "structured-$blocks" -O0
  fi
done
for pass in si-i1-copies gcn-dpp-combine; do
  if wanted "library-$pass"; then
    library_ir 234 | compile_ir "library-$pass" -mcpu=gfx900 "-stop-before=$pass"
  fi
done
# llc cannot read back all that it prints after frame lowering, so the late file stops there. Late
# code is shorter, and takes more functions to reach 25 MB.
if wanted library-prologepilog; then
  library_ir 2348 | compile_ir library-prologepilog -mcpu=gfx900 -stop-before=prologepilog
fi
if wanted huge; then
  # The library's functions again and again under new names, cut to 100 MB.
  for copy in 1 2 3 4 5; do
    sed -e '1,/^\.\.\.$/d' -e "s/^name: .*/&.$copy/" "$out/library-si-i1-copies.mir"
  done | awk '!done { print; bytes += length + 1; done = bytes >= 1e8 && $0 == "..." }' >"$work/huge"
  mv "$work/huge" "$out/huge.mir"
fi
if [ ! -s "$out/sprintf-x86.ll" ]; then
  sprintf_ir --target=amdgcn-amd-amdhsa -mcpu=gfx900 -nogpulib -ffreestanding -I/usr/include
  mv "$work/sprintf.ll" "$out/sprintf-amdgpu.ll"
  sprintf_ir
  mv "$work/sprintf.ll" "$out/sprintf-x86.ll"
fi
if [ ! -s "$out/stb-module.ll" ]; then
  module_source | compile_c -O2 -gline-tables-only >"$work/module.ll"
  mv "$work/module.ll" "$out/stb-module.ll"
fi
for shape in dpp-block swap-block mode-block i1-block; do
  generate "$shape" 5000
  generate "$shape" 50000
done
generate i1-loops 100
generate dpp-block 500
generate exits 200
generate exits 2000
for shape in mode-loops i1-loops i1-long-loop switch ladder functions; do
  generate "$shape" 1000
  generate "$shape" 10000
done
