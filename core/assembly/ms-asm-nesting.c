/* WebAssembly's branches name no label. They count outwards through the scopes that are open, and
 * go to the start of a loop or to the end of any other. */
#include "assembly/ms-asm-private.h"

static bool is_among(const MsInstr *row, const char *mnemonics) {
  return ms_asm_is_one_of((MsSlice){row->opcode, strlen(row->opcode)}, mnemonics);
}

/* The jumps first have the numbers of their scopes for targets. */
static void note_jumps(const MsInstr *row, MsBlockId from, const GArray *open, GArray *jumps) {
  for (uint32_t i = 0; i < ms_instr_n_explicit(row); i++) {
    for (const char *at = row->operands[i].text; *(at += strcspn(at, G_CSET_DIGITS));) {
      uint64_t depth = g_ascii_strtoull(at, (char **)&at, 10);
      if (depth < open->len)
        g_array_append_vals(
            jumps, &(MsAsmJump){from, g_array_index(open, uint32_t, open->len - 1 - depth)}, 1);
    }
  }
}

GArray *ms_asm_find_nested_jumps(const MsAsmReader *reader) {
  GArray *jumps = g_array_new(false, false, sizeof(MsAsmJump));
  if (!g_str_equal(ms_arch_name(reader->text->dialect.arch), "WebAssembly"))
    return jumps;
  g_autoptr(GArray) targets = g_array_new(false, false, sizeof(MsBlockId)); /* By scope. */
  g_autoptr(GArray) open = g_array_new(false, false, sizeof(uint32_t));
  for (MsBlockId b = 0; b < reader->n_blocks; b++) {
    for (uint32_t i = 0; i < reader->blocks[b]->n_instrs; i++) {
      const MsInstr *row = reader->blocks[b]->instrs[i];
      if (is_among(row, " block loop if try try_table ")) {
        g_array_append_val(open, targets->len);
        g_array_append_vals(targets, &(MsBlockId){is_among(row, " loop ") ? b : MS_NO_ID}, 1);
      } else if (is_among(row, " br br_if br_table ")) {
        note_jumps(row, b, open, jumps);
      } else if (open->len > 0 &&
                 is_among(row, " end end_block end_loop end_if end_try end_try_table delegate ")) {
        MsBlockId *target =
            &g_array_index(targets, MsBlockId, g_array_index(open, uint32_t, open->len - 1));
        *target = *target == MS_NO_ID ? b : *target;
        g_array_set_size(open, open->len - 1);
      }
    }
  }
  for (uint32_t i = 0; i < jumps->len; i++) {
    MsAsmJump *jump = &g_array_index(jumps, MsAsmJump, i);
    jump->to = g_array_index(targets, MsBlockId, jump->to);
  }
  return jumps;
}
