/* Functions, blocks and edges of assembly that llc did not write, and files as people save them. */

#include "ms-test.h"

#include "assembly/ms-asm-file.h"
#include "assembly/ms-asm-reader.h"
#include "mir/ms-printer.h"

typedef struct {
  const char *name, *text;
  const char *target, *graphs; /* "f 0>2,1 1>2 2", with `?` after an assumed edge. */
} Case;

static const Case cases[] = {
    {"gcc",
     "\t.text\n\t.globl f\n\t.type f, @function\nf:\n.LFB0:\n\tcmpl $1, %edi\n\tjnb .L2\n"
     "\tleaq .L4(%rip), %rdx\n\tjmp *%rax\n\t.section .rodata\n.L4:\n\t.long .L3-.L4\n"
     "\t.long .L2-.L4\n\t.text\n.L3:\n\tcall abort@PLT\n.LVL1:\n.L2:\n\trep ret\n\t.size f, .-f\n",
     "x86_64", "f 0>3,1 1>2,3 2 3"},
    {"numeric-labels",
     "/* Counts\n down. */\n#include <a.h>\ncount: mov x1, 3\n1: subs x0, x0, 1; bne 1b\n"
     "  cbz x1, 1f // out\n  nop\n1: ret\n",
     "aarch64", "count 0>1 1>1,2 2>4,3 3>4 4"},
    {"no-directives",
     "square(int):\n  imul edi, edi\n  mov eax, edi\n  ret\nspin:\n  jmp again\nagain:\n"
     "  dec ecx\n  jnz again\n  ret\n",
     "x86_64", "square(int) 0; spin 0>1 1>1,2 2"},
    {"no-label", "li a0, 1\nbeqz a1, .L1\nli a0, 2\n.L1:\nret\n", "riscv64", "code 0>2,1 1>2 2"},
    {"darwin",
     "\t.section __TEXT,__text,regular,pure_instructions\n\t.globl _f\n_f: ; @f\n; %bb.0:\n"
     "\tcbz w0, LBB0_2\n; %bb.1:\n\tadd.4s v0, v0, v1 ; sum\nLBB0_2:\n\tb _g\n",
     "aarch64", "f 0>2,1 1>2 2"},
    {"long-branch",
     "\t.amdgcn_target \"amdgcn-amd-amdhsa--gfx90a:xnack+\"\nf:\n; %bb.0:\n\ts_getpc_b64 s[0:1]\n"
     ".Lpost_getpc0:\n\ts_add_u32 s0, s0, (.LBB0_2-.Lpost_getpc0)&4294967295\n"
     "\ts_setpc_b64 s[0:1]\n.LBB0_1:\n\ts_endpgm\n.LBB0_2:\n\ts_cbranch_scc0 .LBB0_1\n; %bb.3:\n"
     "\ts_setpc_b64 s[30:31]\n",
     "gfx90a · wave64", "f 0>2 1 2>1,3 3"},
    {"absent-table",
     "f:\n# %bb.0:\n\tjmpq *.LJTI0_0(,%rdi,8)\n.LBB0_1:\n\tretq\n.LBB0_2:\n\tretq\n", "x86_64",
     "f 0>1?,2? 1 2"},
    {"table-in-code", "f:\n jmp *.T(,%rax,8)\n.T: .quad .A, .B\n.A: retq\n.B: retq\n", "x86_64",
     "f 0>1,2 1 2"},
    {"cold-part",
     "\t.type f, @function\nf:\n\t.cfi_startproc\n\tjs .L3\n.L2:\n\tcall die\n\t.cfi_endproc\n"
     "\t.section .text.unlikely\n\t.cfi_startproc\n\t.type f.cold, @function\nf.cold:\n.L3:\n"
     "\txorl %eax, %eax\n\tjmp .L2\n\t.cfi_endproc\n\t.text\n\t.size f, .-f\n"
     "\t.section .init.text\n\t.type g, @function\ng:\n\tret\n",
     "x86_64", "f 0>2,1 1 2>1; g 0"},
    {"split-by-llc",
     "f:\n# %bb.0:\n\tje f.cold\n# %bb.1:\n\tretq\n\t.cfi_endproc\n"
     "\t.section .text.split.f,\"ax\",@progbits\nf.cold:\n\tjne .LBB0_3\n.LBB0_3:\n\tretq\n",
     "x86_64", "f 0>2,1 1 2>3 3"},
    {"computed-goto",
     "f:\n\tjmp *(%rdi)\n.L2:\n\tincl %eax\n.L3:\n\tret\ng:\n\tret\n\t.data\nt:\n\t.quad .L2, "
     ".L3\n",
     "x86_64", "f 0>1?,2? 1>2 2; g 0"},
    {"calls-share-a-pad",
     "f:\n.Lfunc_begin0:\n# %bb.0:\n.Ltmp0:\n\tcallq g\n.Ltmp1:\n# %bb.1:\n\tcallq cannot_throw\n"
     "# %bb.2:\n.Ltmp2:\n\tcallq g\n.Ltmp3:\n# "
     "%bb.3:\n\tretq\n.LBB0_4:\n.Ltmp4:\n.LBB0_5:\n\tretq\n"
     "\t.section .gcc_except_table,\"a\"\n\t.uleb128 .Ltmp0-.Lfunc_begin0\n"
     "\t.uleb128 .Ltmp3-.Ltmp0\n\t.uleb128 .Ltmp4-.Lfunc_begin0\n",
     "x86_64", "f 0>4,1 1>2 2>4,3 3 4>5 5"},
    {"open-comment", "f: cmpl $1, %edi; je 1f /* not\n jmp f\n */ incl %eax\n1: ret /* done */\n",
     "x86_64", "f 0>2,1 1>2 2"},
    {"arm-lists",
     "\t.text\nf:\n\tpush {r4, lr}\n\tcmp r0, #0\n\tbeq .L1\n\tvpush {d8}\n.L1:\n\tpop {r4, pc}\n",
     "arm", "f 0>2,1 1>2 2"},
    {"thumb-table",
     "\t.text\nf:\n@ %bb.0:\n.LCPI0_0:\n\ttbb [pc, r0]\n.LJTI0_0:\n\t.byte "
     "(.LBB0_1-(.LCPI0_0+4))/2\n"
     "\t.byte (.LBB0_2-(.LCPI0_0+4))/2\n.LBB0_1:\n\tmovs r0, #1\n.LBB0_2:\n\tbx lr\n",
     "arm", "f 0>1,2 1>2 2"},
    {"arm-conditional-return",
     "\t.text\nf:\n@ %bb.0:\n\tpush {r4, lr}\n\tcmp r0, #0\n\tpopeq {r4, pc}\n.LBB0_1:\n\tpop {r4, "
     "pc}\n",
     "arm", "f 0>1 1"},
    {"powerpc-conditional-jump",
     "\t.text\nf:\n\tmtctr 3\n\tcmpwi 4, 0\n\tbeqctr 0\n\tli 3, 0\n\tblr\n", "powerpc64le",
     "f 0>1 1"},
    {"powerpc-computed-goto",
     "\t.abiversion 2\n\t.text\nf:\n# %bb.0:\n\tmtctr 3\n\tbctr\n.LBB0_1:\n\tblr\n", "powerpc64le",
     "f 0>1? 1"},
    {"thumb-computed-goto",
     "\t.syntax unified\n\t.text\nf:\n@ %bb.0:\n\tmov pc, r0\n.LBB0_1:\n\tmov pc, "
     "lr\n.LBB0_2:\n\tbx lr\n",
     "arm", "f 0>1?,2? 1 2"},
    {"xtensa-bit-test", "\t.text\nf:\n\tbbci a2, 3, .L1\n\tmovi a2, 0\n.L1:\n\tretw\n", "xtensa",
     "f 0>2,1 1>2 2"},
    {"unknown-machine", "\t.text\nf:\n\tzork .L1\n\tblip\n.L1:\n\tblip\n", "Unknown target",
     "f 0>2,1? 1>2? 2"},
};

static MsAsmFile *open_text(const char *text, size_t length) {
  g_autoptr(GBytes) bytes = g_bytes_new_static(text, length);
  g_autoptr(GError) error = NULL;
  MsAsmFile *file = ms_asm_file_new("a.s", bytes, NULL, &error);
  g_assert_no_error(error);
  return file;
}

static void describe(GString *out, const MsFunction *function) {
  g_string_append_printf(out, "%s%s", out->len ? "; " : "", function->name);
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    const MsBlock *block = function->blocks[b];
    g_string_append_printf(out, " %u", block->number);
    for (uint32_t i = 0; i < block->n_successors; i++)
      g_string_append_printf(out, "%c%u%s", i ? ',' : '>',
                             ms_function_block(function, block->successors[i].block)->number,
                             block->successors[i].assumed ? "?" : "");
  }
}

/* As a talk keeps it. */
static MsFunction *print_and_read_back(const MsFunction *function) {
  g_autoptr(GString) text = g_string_new(NULL);
  ms_print_body_with_places(text, function, false);
  MsAsmBody body = {function->name,
                    {text->str, text->len},
                    function->target,
                    .is_printed = true,
                    .objects = function->objects};
  MsFunction *again = ms_asm_read(&body, NULL);
  g_assert_true(ms_function_equal(again, function));
  return again;
}

static void assert_reads_as(const Case *test, const char *text) {
  g_assert_true(ms_asm_is_assembly((MsSlice){test->text, strlen(test->text)}));
  g_autoptr(MsAsmFile) file = open_text(text, strlen(text));
  g_assert_cmpstr(ms_target_label(ms_asm_file_target(file)), ==, test->target);
  g_autoptr(GString) graphs = g_string_new(NULL);
  for (size_t i = 0; i < ms_asm_file_n_functions(file); i++) {
    g_autoptr(MsFunction) function = ms_asm_file_read_function(file, i, NULL);
    g_autoptr(MsFunction) again = print_and_read_back(function);
    g_assert_cmpuint(ms_asm_file_count_blocks(file, i), ==, function->n_blocks);
    describe(graphs, again);
  }
  g_assert_cmpstr(graphs->str, ==, test->graphs);
}

static void test_case(const void *data) {
  const Case *test = data;
  assert_reads_as(test, test->text);
  g_autoptr(GString) saved = g_string_new(test->text);
  g_string_replace(saved, "\t", "   ", 0);
  g_string_replace(saved, "\n", " \r\n\r\n", 0);
  g_string_prepend(saved, "\xef\xbb\xbf");
  assert_reads_as(test, saved->str);
}

static void test_places(void) {
  static const char text[] = "\t.file 2 \"/src\" \"a.c\"\nf:\n\t.loc 2 7 3 view .LVU1\n\tnop\n"
                             "\t.loc 1 4 1 # b.h:4:1 @[ a.c:9:5 ]\n\tretq # 8-byte Reload\n";
  g_autoptr(MsAsmFile) file = open_text(text, strlen(text));
  g_autoptr(MsFunction) function = ms_asm_file_read_function(file, 0, NULL);
  g_assert_cmpstr(function->blocks[0]->instrs[0]->loc->file, ==, "/src/a.c");
  g_assert_cmpuint(function->blocks[0]->instrs[0]->line, ==, 4);
  g_autoptr(MsFunction) again = print_and_read_back(function);
  const MsInstr *const *rows = again->blocks[0]->instrs;
  g_assert_cmpuint(rows[0]->loc->line, ==, 7);
  g_assert_cmpuint(rows[1]->loc->inlined_at->line, ==, 9);
  g_assert_cmpstr(rows[1]->trailer, ==, " # 8-byte Reload");
}

static void test_raw_bytes(void) {
  static const char text[] = "\t.text\nf:\n\tretq\n\t.data\n\t.byte 0 # \0\n\t.byte 255 # \xff\n";
  g_autoptr(MsAsmFile) file = open_text(text, sizeof text - 1);
  g_assert_cmpuint(ms_asm_file_n_functions(file), ==, 1);
}

static void test_commands(void) {
  g_auto(MsTestRun) list = ms_test_cli("list -", cases[0].text);
  g_assert_cmpstr(list.out, ==, "f\t4\t4\t6\n");
  g_auto(MsTestRun) picture = ms_test_cli("export - --format svg -o -", cases[0].text);
  g_assert_nonnull(strstr(picture.out, "data-from=\"bb.1\" data-to=\"bb.3\""));
}

/* One more function ahead of it renumbers llc's labels, which is no change. */
static void test_diff(void) {
  static const char format[] = "f:\n# %%bb.0:\n\tmovss .LCPI%d_0(%%rip), %%xmm0\n\tje .LBB%d_1\n"
                               ".LBB%d_1:\n\taddl $%d, %%eax\n\tretq\n";
  g_autofree char *path = g_build_filename(ms_test_folder(), "a.s", NULL);
  g_autofree char *old = g_strdup_printf(format, 0, 0, 0, 1);
  g_assert_true(g_file_set_contents(path, old, -1, NULL));
  g_autofree char *command = g_strdup_printf("diff '%s' -", path);
  for (int addend = 1; addend <= 2; addend++) {
    g_autofree char *new = g_strdup_printf(format, 1, 1, 1, addend);
    g_auto(MsTestRun) run = ms_test_cli(command, new);
    g_assert_cmpint(run.status, ==, addend - 1);
    g_assert_cmpint(strstr(run.out, "0 added, 0 removed, 1 changed") != NULL, ==, addend - 1);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *name = g_strconcat("/assembly/blocks/", cases[i].name, NULL);
    g_test_add_data_func(name, &cases[i], test_case);
  }
  g_test_add_func("/assembly/blocks/places", test_places);
  g_test_add_func("/assembly/blocks/raw-bytes", test_raw_bytes);
  g_test_add_func("/assembly/blocks/commands", test_commands);
  g_test_add_func("/assembly/blocks/diff", test_diff);
  return g_test_run();
}
