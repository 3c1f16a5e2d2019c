# Prints AMDGPU MIR of one shape at any size: awk -v shape=NAME -v size=N -f generate.awk
#
# These are the cases that compilers seldom print and that find quadratic behaviour. The size counts
# instructions in the shapes that end in -block, and otherwise blocks or functions.

function begin_function(name) {
  printf "---\nname: %s\ntracksRegLiveness: true\nbody: |\n", name
}

function end_function(result) {
  printf "    S_ENDPGM 0%s\n...\n", result == "" ? "" : ", implicit " result
}

function begin_block(number, successors, liveins) {
  printf "  bb.%d:\n", number
  if (successors != "") printf "    successors: %s\n", successors
  if (liveins != "") printf "    liveins: %s\n", liveins
}

function emit(instruction) {
  print "    " instruction
}

function bb(number) {
  return "%bb." number
}

# Defines a new virtual register, and returns it.
function value(class, definition) {
  emit("%" n_registers + 0 ":" class " = " definition)
  return "%" n_registers++
}

function shift_row(old, source) {
  return value("vgpr_32", "V_MOV_B32_dpp " old ", " source ", 273, 15, 15, 1, implicit $exec")
}

function add(a, b) {
  return value("vgpr_32", "V_ADD_U32_e32 " a ", " b ", implicit $exec")
}

# A prefix sum, in which every move folds.
function dpp_chain(name, n_instructions,   old, sum, i) {
  n_registers = 0
  begin_function(name)
  begin_block(0, "", "$vgpr0")
  sum = value("vgpr_32", "COPY $vgpr0")
  old = value("vgpr_32", "IMPLICIT_DEF")
  for (i = 0; i < n_instructions; i += 2) sum = add(shift_row(old, sum), sum)
  end_function(sum)
}

# Exchanges through a third register, each of which becomes a swap.
function swap_block(   i, a, b) {
  begin_function("exchanges")
  begin_block(0, "", "$vgpr0, $vgpr1, $vgpr2, $vgpr3")
  for (i = 0; i < size; i += 3) {
    a = "$vgpr" i % 4
    b = "$vgpr" (i + 1) % 4
    emit("$vgpr4 = V_MOV_B32_e32 " a ", implicit $exec")
    emit(a " = V_MOV_B32_e32 " b ", implicit $exec")
    emit(b " = V_MOV_B32_e32 killed $vgpr4, implicit $exec")
  }
  end_function("$vgpr0")
}

# The two kinds need different rounding modes.
function round_one_way(odd) {
  if (odd)
    emit("$vgpr2 = V_INTERP_P1LL_F16 0, $vgpr3, 2, 1, -1, 0, 0, implicit $mode, implicit $m0, implicit $exec")
  else
    emit("$vgpr0_vgpr1 = V_FRACT_F64_e32 $vgpr0_vgpr1, implicit $mode, implicit $exec")
}

function mode_block(   i) {
  begin_function("roundings")
  begin_block(0, "", MODE_INPUTS)
  for (i = 0; i < size; i++) round_one_way(i % 2)
  end_function("$vgpr2")
}

# Every fourth block closes a loop, and most blocks only pass the mode on.
function mode_loops(   i, target) {
  begin_function("rounding_loops")
  for (i = 0; i < size; i++) {
    target = i % 4 == 3 ? bb(i - 2) : ""
    begin_block(i, (target == "" ? "" : target ", ") bb(i + 1), MODE_INPUTS)
    if (i % 3 == 0) round_one_way(i % 2)
    if (target != "") emit("S_CBRANCH_VCCZ " target ", implicit undef $vcc")
  }
  begin_block(size, "", MODE_INPUTS)
  end_function("$vgpr2")
}

# A divergent loop that follows block `number`, with booleans that are used after it. Returns the
# number of the block after it.
function boolean_loop(number, n_blocks, per_block, input,   none, left, n, flags, done, i) {
  none = value("sreg_64", "S_MOV_B64 0")
  n = n_blocks * per_block
  begin_block(number + 1, "", "")
  left = value("sreg_64", "PHI " none ", " bb(number) ", %" n_registers + 2 * n + 2 ", " bb(number + n_blocks))
  for (i = 0; i < n; i++) {
    if (i > 0 && i % per_block == 0) begin_block(number + 1 + i / per_block, "", "")
    flags[i] = value("vreg_1", "COPY " value("sreg_64", "V_CMP_EQ_U32_e64 " i % 64 ", " input ", implicit $exec"))
  }
  done = value("sreg_64", "V_CMP_LE_U32_e64 0, " input ", implicit $exec")
  left = value("sreg_64", "SI_IF_BREAK " done ", " left ", implicit-def dead $scc")
  emit("SI_LOOP " left ", " bb(number + 1) ", " CONTROL_OPERANDS)

  begin_block(number + n_blocks + 1, "", "")
  emit("SI_END_CF " left ", " CONTROL_OPERANDS)
  for (i = 0; i < n; i++) last = value("vgpr_32", "COPY " flags[i])
  return number + n_blocks + 1
}

function boolean_loops(n_loops, n_blocks, per_block,   input, number) {
  begin_function("booleans")
  begin_block(0, "", "$vgpr0")
  input = value("vgpr_32", "COPY $vgpr0")
  for (number = 0; n_loops > 0; n_loops--) number = boolean_loop(number, n_blocks, per_block, input)
  end_function(last)
}

# One block that branches to all the others, which meet again.
function wide_switch(   i) {
  begin_function("wide_switch")
  begin_block(0, "", "")
  printf "    successors: %s", bb(1)
  for (i = 2; i < size - 1; i++) printf ", %s", bb(i)
  print ""
  emit("S_SETPC_B64 undef $sgpr0_sgpr1")
  for (i = 1; i < size - 1; i++) {
    begin_block(i, bb(size - 1), "")
    emit("$vgpr0 = V_MOV_B32_e32 " i ", implicit $exec")
    emit("S_BRANCH " bb(size - 1))
  }
  begin_block(size - 1, "", "$vgpr0")
  end_function("$vgpr0")
}

# Each block can skip the next, so no part of the graph has a single entry and exit.
function ladder(   i) {
  begin_function("ladder")
  for (i = 0; i < size - 2; i++) {
    begin_block(i, bb(i + 2) ", " bb(i + 1), "")
    emit("S_CBRANCH_VCCZ " bb(i + 2) ", implicit undef $vcc")
  }
  begin_block(size - 2, bb(size - 1), "")
  begin_block(size - 1, "", "")
  end_function("")
}

# Each block can leave for the last, so every edge passes all the blocks below its own.
function many_exits(   i) {
  begin_function("many_exits")
  for (i = 0; i < size - 1; i++) {
    begin_block(i, i < size - 2 ? bb(size - 1) ", " bb(i + 1) : bb(size - 1), MODE_INPUTS)
    round_one_way(i % 2)
    if (i < size - 2) emit("S_CBRANCH_SCC1 " bb(size - 1) ", implicit undef $scc")
  }
  begin_block(size - 1, "", "")
  end_function("")
}

BEGIN {
  CONTROL_OPERANDS = "implicit-def dead $exec, implicit-def dead $scc, implicit $exec"
  MODE_INPUTS = "$m0, $vgpr0_vgpr1, $vgpr2, $vgpr3"
  print "# RUN: llc -mtriple=amdgcn -mcpu=gfx900 -run-pass=none %s -o -"
  if (shape == "dpp-block") dpp_chain("prefix_sum", size)
  else if (shape == "swap-block") swap_block()
  else if (shape == "mode-block") mode_block()
  else if (shape == "i1-block") boolean_loops(1, 1, int(size / 3))
  else if (shape == "mode-loops") mode_loops()
  else if (shape == "i1-loops") boolean_loops(int(size / 2), 1, 1)
  else if (shape == "i1-long-loop") boolean_loops(1, size, 1)
  else if (shape == "switch") wide_switch()
  else if (shape == "exits") many_exits()
  else if (shape == "ladder") ladder()
  else if (shape == "functions") for (f = 0; f < size; f++) dpp_chain("sum" f, 16)
  else exit 2
}
