/* The last MIR of a compile is the oracle for its assembly: blocks, edges, and what each row reads
 * and writes. */

#include "ms-test.h"

#include "assembly/ms-asm-file.h"
#include "assembly/ms-asm-reader.h"
#include "source/ms-source.h"

typedef struct {
  const char *name;
  const char *arguments[4];
  bool has_roles;
} Machine;

static const Machine machines[] = {
    {"gfx900", {"-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx900"}, true},
    {"gfx90a", {"-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx90a"}, true},
    {"gfx1030", {"-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx1030"}, true},
    {"gfx1100", {"-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx1100"}, true},
    {"gfx1200", {"-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx1200"}, true},
    {"x86_64", {"-mtriple=x86_64-linux", "-relocation-model=pic"}, true},
    {"intel", {"-mtriple=x86_64-linux", "-x86-asm-syntax=intel"}, true},
    {"i386", {"-mtriple=i386-linux", "-mattr=+sse2"}, true},
    {"x86-darwin", {"-mtriple=x86_64-apple-macos"}, true},
    {"aarch64", {"-mtriple=aarch64", "-aarch64-min-jump-table-entries=4"}, true},
    {"arm64-darwin", {"-mtriple=arm64-apple-macos", "-aarch64-min-jump-table-entries=4"}, true},
    {"riscv64", {"-mtriple=riscv64", "-mattr=+m,+d"}, true},
    {"powerpc", {"-mtriple=powerpc64le-linux"}},
    {"systemz", {"-mtriple=s390x"}},
    {"avr", {"-mtriple=avr"}},
    {"wasm", {"-mtriple=wasm32"}},
    {"mips", {"-mtriple=mips"}},
};

static void assert_same_graph(const MsFunction *mir, const MsFunction *assembly) {
  g_assert_cmpuint(assembly->n_blocks, ==, mir->n_blocks);
  for (uint32_t b = 0; b < mir->n_blocks; b++) {
    const MsBlock *old = mir->blocks[b], *new = assembly->blocks[b];
    g_assert_cmpstr(new->label, ==, old->label);
    g_assert_cmpuint(new->n_successors, ==, old->n_successors);
    for (uint32_t i = 0; i < old->n_successors; i++)
      g_assert_nonnull(
          ms_block_edge_to(new, assembly->blocks[mir->block_index[old->successors[i].block]]->id));
  }
}

static bool has_role(const MsArch *arch, const MsInstr *instr, const MsOperand *wanted) {
  for (const MsOperand *op = instr->operands; op < instr->operands + instr->n_operands; op++)
    if (op->kind == MS_OPERAND_REG && ms_operand_is_def(op) == ms_operand_is_def(wanted) &&
        ms_arch_registers_overlap(arch, op->reg, wanted->reg))
      return true;
  return false;
}

static bool is_among(const char *name, const char *list) {
  g_auto(GStrv) names = g_strsplit(list, " ", 0);
  return g_strv_contains((const char *const *)names, name);
}

/* MIR also names registers that are constant, and has a call write the stack pointer. */
static void assert_same_roles(const MsArch *arch, const MsInstr *instr, const MsInstr *row) {
  g_test_message("%s is %s", instr->opcode, row->opcode);
  g_assert_true(ms_asm_roles_are_known(row));
  for (const MsOperand *op = row->operands; op < row->operands + ms_instr_n_explicit(row); op++)
    if (op->kind == MS_OPERAND_REG && !ms_instr_is(instr, MS_OPCODE_RETURN))
      g_assert_true(has_role(arch, instr, op) || strstr(op->text, "null"));
  for (const MsOperand *op = instr->operands; op < instr->operands + instr->n_operands; op++) {
    if (op->kind != MS_OPERAND_REG || !op->reg || (op->flags & MS_OPERAND_UNDEF))
      continue;
    bool is_constant = is_among(op->text, "wzr xzr sgpr_null") ||
                       (g_str_equal(op->text, "x0") && ms_arch_register_is_reserved(arch, op->reg));
    bool is_stack = ms_instr_is(instr, MS_OPCODE_CALL) && is_among(op->text, "rsp esp ssp sp x2");
    g_assert_true(is_constant || is_stack || has_role(arch, row, op));
  }
}

static void assert_rows_are_tied(const MsStage *stage) {
  g_autofree MsInstrHome *homes = ms_function_find_homes(stage->before, stage->after->n_instr_ids);
  uint32_t n_untied = 0;
  for (uint32_t b = 0; b < stage->after->n_blocks; b++) {
    const MsBlock *block = stage->after->blocks[b];
    g_assert_cmpuint(block->id, ==, stage->before->blocks[b]->id);
    for (uint32_t i = 0; i < block->n_instrs; i++) {
      const MsInstr *row = block->instrs[i], *instr = homes[row->id].instr;
      n_untied += !instr;
      if (instr && !ms_instr_is(row, MS_OPCODE_META) && !strstr(instr->opcode, "JumpTableDest"))
        assert_same_roles(ms_target_arch(stage->after->target), instr, row);
    }
  }
  /* AArch64 prints three rows for the address from a jump table. */
  g_assert_cmpuint(n_untied, <=, 2);
  g_assert_cmpuint(stage->counts.added, ==, n_untied);
  g_assert_cmpuint(ms_counts_size(stage->counts, false), ==, n_untied);
}

static void assert_opens_alone(const Machine *machine, const MsStage *stage) {
  const MsFunction *mir = stage->before;
  g_autofree char *arguments = g_strjoinv(" ", (char **)machine->arguments);
  g_autofree char *ir = NULL;
  g_assert_true(g_file_get_contents(ms_test_file("assembly", "program.ll"), &ir, NULL, NULL));
  g_autofree char *command = g_strconcat("llc-22 ", arguments, NULL);
  g_auto(GStrv) words = g_strsplit(command, " ", 0);
  g_auto(MsTestRun) run = ms_test_run((const char *const *)words, ir, 60);
  g_autoptr(GBytes) text = g_bytes_new_static(run.out, strlen(run.out));
  g_autoptr(MsAsmFile) file = ms_asm_file_new("program.s", text, NULL, NULL);
  g_assert_true(ms_target_arch(ms_asm_file_target(file)) == ms_target_arch(mir->target));
  g_assert_cmpuint(ms_asm_file_n_functions(file), ==, 1);
  g_assert_cmpstr(ms_asm_file_function_name(file, 0), ==, "sum");
  g_autoptr(MsFunction) function = ms_asm_file_read_function(file, 0, NULL);
  assert_same_graph(mir, function);
  g_assert_true(ms_function_equal(function, stage->after));
}

static void test_machine(const void *data) {
  const Machine *machine = data;
  if (!ms_test_need_program("llc-22"))
    return;
  MsSourceOptions options = {
      .llc = "llc-22", .llc_args = machine->arguments, .whole_compile = true};
  g_autoptr(GError) error = NULL;
  g_autoptr(MsSource) source =
      ms_source_open(ms_test_file("assembly", "program.ll"), &options, NULL);
  ms_source_load(source, NULL, &error);
  g_assert_no_error(error);
  size_t last = ms_source_n_entries(source, 0) - 1;
  g_assert_cmpstr(ms_source_entry(source, 0, last).pass, ==, MS_PASS_ASM);
  g_autoptr(MsStage) stage = ms_source_stage(source, 0, last, NULL);
  g_assert_cmpint(stage->before->header->language, ==, MS_LANGUAGE_MIR);
  g_assert_cmpint(stage->after->header->language, ==, MS_LANGUAGE_ASM);
  assert_same_graph(stage->before, stage->after);
  if (machine->has_roles)
    assert_rows_are_tied(stage);
  assert_opens_alone(machine, stage);
  ms_test_assert_replays(stage);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(machines); i++) {
    g_autofree char *name = g_strconcat("/assembly/against-llc/", machines[i].name, NULL);
    g_test_add_data_func(name, &machines[i], test_machine);
  }
  return g_test_run();
}
