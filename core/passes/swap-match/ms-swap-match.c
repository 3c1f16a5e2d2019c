/* v-swap-match, the part of si-shrink-instructions that finds an exchange through a temporary:
 *
 *   T = X
 *   X = Y    →    T = X               (unless nothing else reads T)
 *   Y = T         X, Y = V_SWAP_B32 Y, X
 */
#include "passes/ms-pass.h"
#include "passes/swap-match/ms-swap.h"

#include <glib/gi18n-lib.h>

/* What the steps have covered so far. */
typedef struct {
  GArray *plain;     /* MsInstrId: the block's copies that begin nothing like a swap. */
  GHashTable *shown; /* The identities of moves that have been shown as the rest of a candidate. */
} Account;

static const MsObjection *verdict(const MsSwapMatch *match, uint32_t switches) {
  if (match->objection.rule)
    return &match->objection;
  return match->defect.rule && !(switches & MS_SWAP_KEEP_DEFECTS) ? &match->defect : NULL;
}

/* What the default revision has against a match that this one rewrites. */
static void explain_overlooked(const MsSwapMatcher *matcher, const MsSwapMatch *match) {
  MsObjection overlooked = match->defect;
  if (matcher->switches & MS_SWAP_IGNORE_LIVENESS) {
    MsSwapMatcher today = *matcher;
    today.switches = 0;
    MsSwapMatch second = ms_swap_search(&today, match->first, 0);
    if (second.objection.rule)
      ms_swap_diagnose(&today, &second);
    overlooked = second.objection.rule ? second.objection : second.defect;
  }
  if (overlooked.rule)
    ms_swap_explain_defect(matcher, match, &overlooked);
}

static void explain_refusal(const MsSwapMatcher *matcher, MsSwapMatch *match, Account *account) {
  if (match->objection.rule)
    ms_swap_diagnose(matcher, match);
  if (match->last) {
    ms_swap_explain_candidate(matcher, match);
    ms_swap_explain_refusal(matcher, match, verdict(match, matcher->switches));
    g_hash_table_add(account->shown, GUINT_TO_POINTER(match->middle->id));
    g_hash_table_add(account->shown, GUINT_TO_POINTER(match->last->id));
  } else if (match->searched &&
             !g_hash_table_contains(account->shown, GUINT_TO_POINTER(match->first->id))) {
    g_array_append_val(account->plain, match->first->id);
  }
}

/* Returns the instruction to go on with. */
static const MsInstr *visit_move(const MsSwapMatcher *matcher, const MsInstr *first,
                                 Account *account) {
  bool explains = ms_recorder_explains(matcher->recorder);
  MsSwapMatch match = ms_swap_search(matcher, first, matcher->switches);
  if (verdict(&match, matcher->switches)) {
    if (explains)
      explain_refusal(matcher, &match, account);
    return ms_bundle_next(matcher->editor, first);
  }
  if (explains) {
    ms_swap_explain_candidate(matcher, &match);
    ms_swap_explain_rewrite(matcher, &match);
    explain_overlooked(matcher, &match);
  }
  if (match.defect.rule == &ms_swap_rules[MS_SWAP_NO_16_BIT_SWAP])
    ms_swap_report_illegal(matcher, &match, &match.defect);
  return ms_swap_rewrite(matcher, &match);
}

static void visit_block(const MsSwapMatcher *matcher, MsBlockId block, Account *account) {
  const MsInstr *instr = ms_editor_first(matcher->editor, block);
  while (instr) {
    bool copies = ms_swap_is_move(matcher, instr) && instr->operands[1].kind == MS_OPERAND_REG;
    instr = copies ? visit_move(matcher, instr, account) : ms_bundle_next(matcher->editor, instr);
  }
  if (account->plain->len > 0)
    ms_swap_explain_plain_copies(matcher, account->plain);
  g_array_set_size(account->plain, 0);
}

static void run(MsRecorder *recorder, uint32_t switches) {
  const MsFunction *function = ms_recorder_input(recorder);
  g_autoptr(MsPhysicalReads) physical = ms_physical_reads_new(function);
  g_autoptr(GArray) plain = g_array_new(false, false, sizeof(MsInstrId));
  g_autoptr(GHashTable) shown = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) readers = g_hash_table_new(NULL, NULL);
  const MsSwapMatcher matcher = {.recorder = recorder,
                                 .editor = ms_recorder_editor(recorder),
                                 .target = function->target,
                                 .switches = switches,
                                 .has_swap = ms_amdgpu_has_feature(function->target, "gfx9-insts"),
                                 .copy = ms_amdgpu_opcode("COPY"),
                                 .move_32 = ms_amdgpu_opcode("V_MOV_B32_e32"),
                                 .move_16 = ms_amdgpu_opcode("V_MOV_B16_t16_e32"),
                                 .physical = physical,
                                 .readers = readers};
  for (uint32_t b = 0; b < function->n_blocks; b++)
    visit_block(&matcher, function->blocks[b]->id, &(Account){plain, shown});
}

static char *refuse(const MsFunction *function) {
  char *refusal = ms_pass_refuse_unless_amdgpu(function);
  return refusal ? refusal : ms_refuse_if_optnone(function);
}

static const MsRevision revisions[] = {
    {MS_DEFAULT_REVISION, N_("LLVM 22’s matcher, without the swaps that go wrong"), 0},
    {"llvm-22", N_("What llc 22 does, defects included"), MS_SWAP_KEEP_DEFECTS},
    {"before-liveness-fix",
     N_("Drops implicit operands, and ignores a killed temporary and indirect moves"),
     MS_SWAP_IGNORE_LIVENESS},
    {NULL},
};

const MsPass ms_pass_swap_match = {
    .name = "v-swap-match",
    .summary = N_("Turns three moves that exchange two VGPRs into a swap"),
    .llc_pass = "si-shrink-instructions",
    .revisions = revisions,
    .refuse = refuse,
    .run = run,
};
