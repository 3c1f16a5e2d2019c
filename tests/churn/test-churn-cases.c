/* Small pairs of functions, each with the one kind that is right. */
#include "ms-test.h"

#include "assembly/ms-asm-reader.h"
#include "churn/ms-churn-groups.h"

typedef struct {
  const char *name;
  const char *machine; /* A triple or an AMDGPU processor, for assembly; NULL for AMDGPU MIR. */
  const char *before, *after; /* With `|` between lines. */
  MsChurnKind kind;
  const char *title; /* Of the first site, or NULL. */
} Case;

#define GPU "gfx900"
#define X86 "x86_64"
#define STORE "|global_store_dword v0, v1, s[0:1]|s_endpgm"
#define IF "|s_and_saveexec_b64 s[2:3], vcc|; %bb.1:|"
#define END_IF "|; %bb.2:|s_or_b64 exec, exec, s[2:3]|"
#define INPUTS "bb.0:|%0:vgpr_32 = COPY $vgpr0|%1:vgpr_32 = COPY $vgpr1|"
#define PAIR_IN(pair) "v_cvt_f64_i32 v[" pair "], v1|v_cvt_f32_f64 v1, v[" pair "]" STORE
#define SUB " = V_SUB_U32_e32 "

static const Case cases[] = {
    {"into-a-lock", X86, "lock|notl (%rdi)|movl $1, %eax|retq",
     "lock|movl $1, %eax|notl (%rdi)|retq", MS_CHURN_CHANGED},
    {"kept-flag", X86, "cmpl $1, %edi|testl %esi, %esi|btl $1, %edx|sete %al|retq",
     "testl %esi, %esi|cmpl $1, %edi|btl $1, %edx|sete %al|retq", MS_CHURN_CHANGED},
    {"spacing", GPU, "v_mov_b32 v1,  7" STORE, "  v_mov_b32 v1, 7" STORE, MS_CHURN_SAME},
    {"temporary", GPU, "v_mov_b32 v2, 7|v_not_b32 v1, v2" STORE,
     "v_mov_b32 v5, 7|v_not_b32 v1, v5" STORE, MS_CHURN_RENAMED},
    {"other-input", GPU, "v_not_b32 v1, v2" STORE, "v_not_b32 v1, v3" STORE, MS_CHURN_CHANGED,
     "`v_not_b32` reads another value"},
    {"same-text-other-value", GPU, "v_mov_b32 v1, 1|v_mov_b32 v2, 2|v_sub_u32 v1, v1, v2" STORE,
     "v_mov_b32 v2, 1|v_mov_b32 v1, 2|v_sub_u32 v1, v1, v2" STORE, MS_CHURN_CHANGED},
    {"halves-swapped", GPU,
     "v_mov_b32 v2, 1|v_mov_b32 v3, 2|global_store_dwordx2 v0, v[2:3], s[0:1]",
     "v_mov_b32 v3, 1|v_mov_b32 v2, 2|global_store_dwordx2 v0, v[2:3], s[0:1]", MS_CHURN_CHANGED},
    {"odd-tuple", GPU, PAIR_IN("2:3"), PAIR_IN("3:4"), MS_CHURN_RENAMED},
    {"misaligned-tuple", "gfx90a", PAIR_IN("2:3"), PAIR_IN("3:4"), MS_CHURN_CHANGED},
    {"aligned-tuple", "gfx90a", PAIR_IN("2:3"), PAIR_IN("4:5"), MS_CHURN_RENAMED},
    {"independent", GPU, "v_mov_b32 v1, 7|v_mov_b32 v0, 0" STORE,
     "v_mov_b32 v0, 0|v_mov_b32 v1, 7" STORE, MS_CHURN_REORDERED},
    {"twins-reordered-and-renamed", GPU,
     "v_not_b32 v4, v2|v_not_b32 v5, v3|v_sub_u32 v1, v4, v5" STORE,
     "v_not_b32 v6, v3|v_not_b32 v7, v2|v_sub_u32 v1, v7, v6" STORE, MS_CHURN_REORDERED},
    {"load-over-store", GPU, "ds_write_b32 v0, v2|ds_read_b32 v1, v3" STORE,
     "ds_read_b32 v1, v3|ds_write_b32 v0, v2" STORE, MS_CHURN_CHANGED},
    {"use-over-wait", GPU, "ds_read_b32 v2, v0|s_waitcnt lgkmcnt(0)|v_not_b32 v1, v2" STORE,
     "ds_read_b32 v2, v0|v_not_b32 v1, v2|s_waitcnt lgkmcnt(0)" STORE, MS_CHURN_CHANGED},
    {"other-over-wait", GPU, "ds_read_b32 v1, v2|s_waitcnt lgkmcnt(0)|v_mov_b32 v0, 0" STORE,
     "ds_read_b32 v1, v2|v_mov_b32 v0, 0|s_waitcnt lgkmcnt(0)" STORE, MS_CHURN_REORDERED},
    {"loads", GPU, "ds_read_b32 v1, v2|ds_read_b32 v0, v3|s_waitcnt lgkmcnt(0)" STORE,
     "ds_read_b32 v0, v3|ds_read_b32 v1, v2|s_waitcnt lgkmcnt(0)" STORE, MS_CHURN_REORDERED},
    {"counted-loads", GPU, "ds_read_b32 v1, v2|ds_read_b32 v4, v3|s_waitcnt lgkmcnt(1)" STORE,
     "ds_read_b32 v4, v3|ds_read_b32 v1, v2|s_waitcnt lgkmcnt(1)" STORE, MS_CHURN_CHANGED},
    {"over-exec", GPU, "v_mov_b32 v1, 7|s_mov_b64 exec, s[4:5]" STORE,
     "s_mov_b64 exec, s[4:5]|v_mov_b32 v1, 7" STORE, MS_CHURN_CHANGED},
    {"over-scc", GPU, "s_cmp_eq_u32 s2, 0|s_cselect_b32 s0, 1, 0|s_add_u32 s1, s3, 1" STORE,
     "s_cmp_eq_u32 s2, 0|s_add_u32 s1, s3, 1|s_cselect_b32 s0, 1, 0" STORE, MS_CHURN_CHANGED},
    {"inactive-lanes", GPU, "v_not_b32 v1, v2" IF "v_not_b32 v3, v1" END_IF "ds_write_b32 v0, v3",
     "v_not_b32 v1, v2" IF "v_not_b32 v1, v1" END_IF "ds_write_b32 v0, v1", MS_CHURN_CHANGED},
    {"inside-an-if", GPU, "; %bb.0:" IF "v_not_b32 v3, v1|ds_write_b32 v0, v3" END_IF "s_endpgm",
     "; %bb.0:" IF "v_not_b32 v4, v1|ds_write_b32 v0, v4" END_IF "s_endpgm", MS_CHURN_RENAMED},
    {"conditional-move", GPU,
     "s_mov_b32 s2, 1|ds_write_b32 v0, v2|v_mov_b32 v0, s2|s_cmovk_i32 s2, 7|v_mov_b32 v1, "
     "s2" STORE,
     "s_mov_b32 s2, 1|ds_write_b32 v0, v2|v_mov_b32 v0, s2|s_cmovk_i32 s3, 7|v_mov_b32 v1, "
     "s3" STORE,
     MS_CHURN_CHANGED},
    {"high-half", GPU,
     "v_not_b32 v2, v3|v_mad_u16 v2, v2, v4, v5 op_sel:[0,0,0,1]|v_not_b32 v1, v2" STORE,
     "v_not_b32 v2, v3|v_mad_u16 v6, v2, v4, v5 op_sel:[0,0,0,1]|v_not_b32 v1, v6" STORE,
     MS_CHURN_CHANGED},
    {"unread", GPU, "v_mov_b32 v1, 7|s_endpgm", "v_mov_b32 v2, 7|s_endpgm", MS_CHURN_CHANGED},
    {"shader-result", GPU, "v_mov_b32 v1, 7|v_not_b32 v0, v1", "v_mov_b32 v2, 7|v_not_b32 v0, v2",
     MS_CHURN_CHANGED},
    {"unknown-opcode", GPU, "v_mov_b32 v2, 7|v_not_b32 v1, v2|v_mystery" STORE,
     "v_mov_b32 v3, 7|v_not_b32 v1, v3|v_mystery" STORE, MS_CHURN_CHANGED},
    {"fused", GPU, "v_add_u32 v2, v3, v4|v_lshlrev_b32 v1, 2, v2" STORE,
     "v_add_lshl_u32 v1, v3, v4, 2" STORE, MS_CHURN_CHANGED,
     "`v_add_u32` and `v_lshlrev_b32` become `v_add_lshl_u32`"},
    {"count", GPU, "s_waitcnt vmcnt(1)|s_endpgm", "s_waitcnt vmcnt(0)|s_endpgm", MS_CHURN_CHANGED},
    {"loop", X86, "movl $9, %r10d|.LBB0_1:|incq (%rdi)|decl %r10d|jne .LBB0_1|# %bb.2:|retq",
     "movl $9, %r11d|.LBB0_1:|incq (%rdi)|decl %r11d|jne .LBB0_1|# %bb.2:|retq", MS_CHURN_RENAMED},
    {"only-round-the-loop", X86,
     "movl $9, %r10d|.LBB0_1:|movl %r10d, (%rdi)|movl (%rsi), %r10d|cmpl $0, %r10d|jne "
     ".LBB0_1|retq",
     "movl $9, %r10d|.LBB0_1:|movl %r10d, (%rdi)|movl (%rsi), %r11d|cmpl $0, %r11d|jne "
     ".LBB0_1|retq",
     MS_CHURN_CHANGED, "`movl` reads another value"},
    {"result", X86, "movl %edi, %eax|movl %eax, (%rsi)|retq",
     "movl %edi, %ecx|movl %ecx, (%rsi)|retq", MS_CHURN_CHANGED},
    {"argument", X86, "movl $1, %esi|movl %esi, (%rdi)|callq f|retq",
     "movl $1, %r10d|movl %r10d, (%rdi)|callq f|retq", MS_CHURN_CHANGED},
    {"result-of-another-block", X86, "movl $1, %eax|movl %eax, (%rdi)|# %bb.1:|retq",
     "movl $1, %r10d|movl %r10d, (%rdi)|# %bb.1:|retq", MS_CHURN_CHANGED},
    {"kept-by-the-callee", X86, "movl $1, %r11d|movl %r11d, (%rbx)|callq f|movl %r11d, (%rbx)|ud2",
     "movl $1, %r12d|movl %r12d, (%rbx)|callq f|movl %r11d, (%rbx)|ud2", MS_CHURN_CHANGED},
    {"spill-comment", X86, "movq %rdi, (%rsp) # 8-byte Folded Spill|retq",
     "movq %rdi, (%rsp) # 8-byte Spill|retq", MS_CHURN_FLAGS},
    {"constant-comment", X86, "pmuludq .LCPI0_0(%rip), %xmm0 # [9,4]|retq",
     "pmuludq .LCPI0_0(%rip), %xmm0 # [9,5]|retq", MS_CHURN_CHANGED},
    {"width", "aarch64", "add w9, w0, w1|str w9, [x2]|ret", "add x9, x0, x1|str w9, [x2]|ret",
     MS_CHURN_CHANGED},
    {"zero-extended", "aarch64", "add w9, w0, w1|str x9, [x2]|ret",
     "add w10, w0, w1|str x10, [x2]|ret", MS_CHURN_RENAMED},
    {"callee-saved", "riscv64", "addi t0, a0, 1|sd t0, 0(a1)|ret",
     "addi s1, a0, 1|sd s1, 0(a1)|ret", MS_CHURN_CHANGED},
    {"opcode", "riscv64", "negw t0, a0|sllw a0, a1, t0|ret", "neg t1, a0|sllw a0, a1, t1|ret",
     MS_CHURN_CHANGED, "`negw` becomes `neg`"},
    {"virtual", NULL, INPUTS "%2:vgpr_32" SUB "%0, %1, implicit $exec|S_ENDPGM 0, implicit %2",
     INPUTS "%7:vgpr_32" SUB "%0, %1, implicit $exec|S_ENDPGM 0, implicit %7", MS_CHURN_RENAMED},
    {"commuted", NULL, INPUTS "%2:vgpr_32" SUB "%0, %1, implicit $exec",
     INPUTS "%2:vgpr_32" SUB "%1, %0, implicit $exec", MS_CHURN_CHANGED},
    {"killed", NULL, INPUTS "S_ENDPGM 0, implicit %0", INPUTS "S_ENDPGM 0, implicit killed %0",
     MS_CHURN_FLAGS},
    {"class", NULL, "bb.0:|%0:vgpr_32 = COPY $vgpr0", "bb.0:|%0:av_32 = COPY $vgpr0",
     MS_CHURN_CHANGED, "In `COPY`, `vgpr_32` becomes `av_32`"},
    {"target", NULL,
     "bb.0:|successors: %bb.1, %bb.2|S_CBRANCH_SCC0 %bb.1, implicit $scc|bb.1:|bb.2:",
     "bb.0:|successors: %bb.1, %bb.2|S_CBRANCH_SCC0 %bb.2, implicit $scc|bb.1:|bb.2:",
     MS_CHURN_CHANGED, "`S_CBRANCH_SCC0` names another block"},
    {"bundle-head", NULL, "bb.0:|BUNDLE implicit-def $vgpr1, implicit-def $vgpr1_lo16 {|S_NOP 0|}",
     "bb.0:|BUNDLE implicit-def $vgpr1 {|S_NOP 0|}", MS_CHURN_FLAGS},
    {"into-a-pc-offset", GPU,
     "s_getpc_b64 s[0:1]|s_add_u32 s0, s0, g@rel32@lo+4|v_mov_b32_e32 v1, 0|"
     "s_addc_u32 s1, s1, g@rel32@hi+12|global_store_dword v0, v1, s[0:1]|s_endpgm",
     "s_getpc_b64 s[0:1]|v_mov_b32_e32 v1, 0|s_add_u32 s0, s0, g@rel32@lo+4|"
     "s_addc_u32 s1, s1, g@rel32@hi+12|global_store_dword v0, v1, s[0:1]|s_endpgm",
     MS_CHURN_CHANGED},
    {"into-a-clause", GPU,
     "s_clause 0x1|global_load_dword v1, v2, s[0:1]|global_load_dword v3, v2, s[2:3]|"
     "v_mov_b32_e32 v0, 0|s_waitcnt vmcnt(0)|global_store_dword v0, v1, s[0:1]|s_endpgm",
     "s_clause 0x1|global_load_dword v1, v2, s[0:1]|v_mov_b32_e32 v0, 0|"
     "global_load_dword v3, v2, s[2:3]|s_waitcnt vmcnt(0)|global_store_dword v0, v1, s[0:1]|"
     "s_endpgm",
     MS_CHURN_CHANGED},
    {"behind-a-prefix", "aarch64", "movprfx z0, z1|add z0.s, p0/m, z0.s, z2.s|mov x0, #1|ret",
     "movprfx z0, z1|mov x0, #1|add z0.s, p0/m, z0.s, z2.s|ret", MS_CHURN_CHANGED},
    {"between-label-and-auipc", "riscv64",
     ".Lpcrel_hi0:|auipc a0, %pcrel_hi(g)|li a1, 1|sd a1, %pcrel_lo(.Lpcrel_hi0)(a0)|ret",
     ".Lpcrel_hi0:|li a1, 1|auipc a0, %pcrel_hi(g)|sd a1, %pcrel_lo(.Lpcrel_hi0)(a0)|ret",
     MS_CHURN_CHANGED},
    {"volatile-loads", GPU,
     "global_load_dword v1, v2, s[0:1] glc|global_load_dword v0, v3, s[0:1] glc|"
     "s_waitcnt vmcnt(0)|global_store_dword v0, v1, s[0:1]|s_endpgm",
     "global_load_dword v0, v3, s[0:1] glc|global_load_dword v1, v2, s[0:1] glc|"
     "s_waitcnt vmcnt(0)|global_store_dword v0, v1, s[0:1]|s_endpgm",
     MS_CHURN_CHANGED},
    {"over-an-acquire", "aarch64", "ldapr w8, [x0]|ldr w9, [x1]|stp w8, w9, [x2]|ret",
     "ldr w9, [x1]|ldapr w8, [x0]|stp w8, w9, [x2]|ret", MS_CHURN_CHANGED},
    {"over-a-reservation", "riscv64", "lr.w.aq a2, (a0)|ld a3, 0(a1)|sd a2, 0(a3)|ret",
     "ld a3, 0(a1)|lr.w.aq a2, (a0)|sd a2, 0(a3)|ret", MS_CHURN_CHANGED},
    {"permute-over-wait", GPU,
     "ds_bpermute_b32 v2, v3, v4|s_waitcnt lgkmcnt(0)|v_not_b32_e32 v1, v2|"
     "global_store_dword v0, v1, s[0:1]|s_endpgm",
     "ds_bpermute_b32 v2, v3, v4|v_not_b32_e32 v1, v2|s_waitcnt lgkmcnt(0)|"
     "global_store_dword v0, v1, s[0:1]|s_endpgm",
     MS_CHURN_CHANGED},
    {"query-over-wait", GPU,
     "image_get_resinfo v2, v3, s[0:7] dmask:0x1 unorm|s_waitcnt vmcnt(0)|v_not_b32_e32 v1, v2|"
     "global_store_dword v0, v1, s[0:1]|s_endpgm",
     "image_get_resinfo v2, v3, s[0:7] dmask:0x1 unorm|v_not_b32_e32 v1, v2|s_waitcnt vmcnt(0)|"
     "global_store_dword v0, v1, s[0:1]|s_endpgm",
     MS_CHURN_CHANGED},
    {"overwrite-over-wait", GPU,
     "buffer_store_dword v1, off, s[0:3], 0|s_waitcnt expcnt(0)|v_mov_b32_e32 v1, 0|"
     "buffer_store_dword v1, off, s[4:7], 0|s_endpgm",
     "buffer_store_dword v1, off, s[0:3], 0|v_mov_b32_e32 v1, 0|s_waitcnt expcnt(0)|"
     "buffer_store_dword v1, off, s[4:7], 0|s_endpgm",
     MS_CHURN_CHANGED},
    {"over-the-gpu-stack", GPU,
     "buffer_load_dword v0, off, s[0:3], s33|s_addk_i32 s32, 0xfc00|s_waitcnt vmcnt(0)|"
     "s_setpc_b64 s[30:31]",
     "s_addk_i32 s32, 0xfc00|buffer_load_dword v0, off, s[0:3], s33|s_waitcnt vmcnt(0)|"
     "s_setpc_b64 s[30:31]",
     MS_CHURN_CHANGED},
    {"over-the-x86-stack", X86, "movq -8(%rbp), %rax|addq $16, %rsp|retq",
     "addq $16, %rsp|movq -8(%rbp), %rax|retq", MS_CHURN_CHANGED},
    {"over-the-aarch64-stack", "aarch64", "sub sp, sp, #16|stur x0, [x29, #-8]|ret",
     "stur x0, [x29, #-8]|sub sp, sp, #16|ret", MS_CHURN_CHANGED},
    {"over-the-riscv-stack", "riscv64", "ld a0, -8(s0)|addi sp, sp, 16|ret",
     "addi sp, sp, 16|ld a0, -8(s0)|ret", MS_CHURN_CHANGED},
    {"scrubbed-twins", X86,
     "movl {{[0-9]+}}(%esp), %r10d|movl {{[0-9]+}}(%esp), %r11d|cmpl %r10d, %r11d|setl (%rdi)|"
     "retq",
     "movl {{[0-9]+}}(%esp), %r10d|movl {{[0-9]+}}(%esp), %r11d|cmpl %r11d, %r10d|setl (%rdi)|"
     "retq",
     MS_CHURN_CHANGED},
    {"scrubbed-loads", X86,
     "movss {{.*#+}} xmm8 = mem[0],zero,zero,zero|movss {{.*#+}} xmm9 = mem[0],zero,zero,zero|"
     "ucomiss %xmm8, %xmm9|seta (%rdi)|retq",
     "movss {{.*#+}} xmm8 = mem[0],zero,zero,zero|movss {{.*#+}} xmm9 = mem[0],zero,zero,zero|"
     "ucomiss %xmm9, %xmm8|seta (%rdi)|retq",
     MS_CHURN_CHANGED},
    {"if-within-a-block", GPU,
     "v_mov_b32_e32 v4, 1|v_mov_b32_e32 v5, 2|ds_write2_b32 v0, v4, v5|"
     "s_and_saveexec_b64 s[2:3], vcc|; %bb.1:|v_mov_b32_e32 v4, 0|"
     "s_and_saveexec_b64 s[4:5], s[6:7]|; %bb.2:|v_mov_b32_e32 v4, 3|; %bb.3:|"
     "s_or_b64 exec, exec, s[4:5]|; %bb.4:|s_or_b64 exec, exec, s[2:3]|ds_write_b32 v0, v4|"
     "s_endpgm",
     "v_mov_b32_e32 v4, 1|v_mov_b32_e32 v5, 2|ds_write2_b32 v0, v4, v5|"
     "s_and_saveexec_b64 s[2:3], vcc|; %bb.1:|v_mov_b32_e32 v5, 0|"
     "s_and_saveexec_b64 s[4:5], s[6:7]|; %bb.2:|v_mov_b32_e32 v5, 3|; %bb.3:|"
     "s_or_b64 exec, exec, s[4:5]|; %bb.4:|s_or_b64 exec, exec, s[2:3]|ds_write_b32 v0, v5|"
     "s_endpgm",
     MS_CHURN_CHANGED},
    {"nested-ifs", GPU,
     "; %bb.0:|v_mov_b32_e32 v4, 1|v_mov_b32_e32 v5, 2|ds_write2_b32 v0, v4, v5|"
     "s_and_saveexec_b64 s[2:3], vcc|; %bb.1:|v_mov_b32_e32 v4, 0|"
     "s_and_saveexec_b64 s[4:5], s[6:7]|; %bb.2:|v_mov_b32_e32 v4, 3|; %bb.3:|"
     "s_or_b64 exec, exec, s[4:5]|; %bb.4:|s_or_b64 exec, exec, s[2:3]|ds_write_b32 v0, v4|"
     "s_endpgm",
     "; %bb.0:|v_mov_b32_e32 v4, 1|v_mov_b32_e32 v5, 2|ds_write2_b32 v0, v4, v5|"
     "s_and_saveexec_b64 s[2:3], vcc|; %bb.1:|v_mov_b32_e32 v5, 0|"
     "s_and_saveexec_b64 s[4:5], s[6:7]|; %bb.2:|v_mov_b32_e32 v5, 3|; %bb.3:|"
     "s_or_b64 exec, exec, s[4:5]|; %bb.4:|s_or_b64 exec, exec, s[2:3]|ds_write_b32 v0, v5|"
     "s_endpgm",
     MS_CHURN_CHANGED},
    {"join-at-a-block-end", GPU,
     "v_mov_b32_e32 v4, 1|v_mov_b32_e32 v5, 2|ds_write2_b32 v0, v4, v5|"
     "s_and_saveexec_b64 s[2:3], vcc|v_mov_b32_e32 v4, 0|s_or_b64 exec, exec, s[2:3]|; %bb.1:|"
     "ds_write_b32 v0, v4|s_endpgm",
     "v_mov_b32_e32 v4, 1|v_mov_b32_e32 v5, 2|ds_write2_b32 v0, v4, v5|"
     "s_and_saveexec_b64 s[2:3], vcc|v_mov_b32_e32 v5, 0|s_or_b64 exec, exec, s[2:3]|; %bb.1:|"
     "ds_write_b32 v0, v5|s_endpgm",
     MS_CHURN_CHANGED},
    {"join-within-the-body", GPU,
     "v_mov_b32_e32 v4, 1|v_mov_b32_e32 v5, 2|ds_write2_b32 v0, v4, v5|"
     "s_and_saveexec_b64 s[2:3], vcc|; %bb.1:|v_mov_b32_e32 v4, 0|s_or_b64 exec, exec, s[2:3]|"
     "ds_write_b32 v0, v4|s_endpgm",
     "v_mov_b32_e32 v4, 1|v_mov_b32_e32 v5, 2|ds_write2_b32 v0, v4, v5|"
     "s_and_saveexec_b64 s[2:3], vcc|; %bb.1:|v_mov_b32_e32 v5, 0|s_or_b64 exec, exec, s[2:3]|"
     "ds_write_b32 v0, v5|s_endpgm",
     MS_CHURN_CHANGED},
    {"branch-within-a-block", X86,
     "# %bb.0:|movl $1, %r10d|movl $2, %r11d|cmpl %r10d, %r11d|je .LBB0_2|movl $3, %r10d|"
     ".LBB0_2:|movl %r10d, (%rsi)|retq",
     "# %bb.0:|movl $1, %r10d|movl $2, %r11d|cmpl %r10d, %r11d|je .LBB0_2|movl $3, %r11d|"
     ".LBB0_2:|movl %r11d, (%rsi)|retq",
     MS_CHURN_CHANGED},
    {"landing-pad", X86,
     "# %bb.0:|pushq %rbx|pushq %r14|movq %rdi, %rbx|movq %rsi, %r14|.Ltmp0:|callq g|.Ltmp1:|"
     "# %bb.1:|movq %rbx, (%r14)|popq %r14|popq %rbx|retq|.LBB0_2:|.Ltmp2:|movq %rbx, %rdi|"
     "callq h",
     "# %bb.0:|pushq %rbx|pushq %r14|movq %rdi, %r14|movq %rsi, %rbx|.Ltmp0:|callq g|.Ltmp1:|"
     "# %bb.1:|movq %r14, (%rbx)|popq %r14|popq %rbx|retq|.LBB0_2:|.Ltmp2:|movq %rbx, %rdi|"
     "callq h",
     MS_CHURN_CHANGED},
    {"unseen-jump-table", "aarch64",
     "// %bb.0:|cbz x3, .LBB0_3|// %bb.1:|mov w9, #1|mov w10, #2|stp w9, w10, [x1]|br x0|"
     ".LBB0_2:|ret|.LBB0_3:|str w9, [x1]|ret",
     "// %bb.0:|cbz x3, .LBB0_3|// %bb.1:|mov w10, #1|mov w9, #2|stp w10, w9, [x1]|br x0|"
     ".LBB0_2:|ret|.LBB0_3:|str w9, [x1]|ret",
     MS_CHURN_CHANGED},
    {"ecall", "riscv64", "li a7, 1|sd a7, 0(a1)|ecall|ret", "li a6, 1|sd a6, 0(a1)|ecall|ret",
     MS_CHURN_CHANGED},
    {"svc", "aarch64", "mov x8, #1|str x8, [x1]|svc #0|ret", "mov x9, #1|str x9, [x1]|svc #0|ret",
     MS_CHURN_CHANGED},
    {"syscall", X86, "movl $1, %r10d|movl %r10d, (%rdi)|syscall|retq",
     "movl $1, %r11d|movl %r11d, (%rdi)|syscall|retq", MS_CHURN_CHANGED},
    {"outlined", "aarch64", "mov x9, #1|str x9, [x1]|bl OUTLINED_FUNCTION_0|ret",
     "mov x10, #1|str x10, [x1]|bl OUTLINED_FUNCTION_0|ret", MS_CHURN_CHANGED},
    {"stack-probe", "aarch64", "mov x15, #256|mov x9, #1|stp x9, x15, [x0]|bl __chkstk|ret",
     "mov x9, #256|mov x15, #1|stp x15, x9, [x0]|bl __chkstk|ret", MS_CHURN_CHANGED},
    {"exclusive-status", "aarch64", "add w9, w0, #1|stxr w10, w9, [x1]|str w10, [x2]|ret",
     "add w9, w0, #1|stxr w9, w9, [x1]|str w9, [x2]|ret", MS_CHURN_CHANGED},
    {"early-clobber", NULL,
     "bb.0:|early-clobber $vgpr2 = V_NOT_B32_e32 $vgpr1, implicit $exec|"
     "S_ENDPGM 0, implicit $vgpr2",
     "bb.0:|early-clobber $vgpr1 = V_NOT_B32_e32 $vgpr1, implicit $exec|"
     "S_ENDPGM 0, implicit $vgpr1",
     MS_CHURN_CHANGED},
    {"undef-part", NULL,
     "bb.0:|undef %0.sub0:vreg_64 = COPY $vgpr0|%0.sub1:vreg_64 = COPY $vgpr1|"
     "S_ENDPGM 0, implicit %0",
     "bb.0:|undef %0.sub0:vreg_64 = COPY $vgpr0|undef %0.sub1:vreg_64 = COPY $vgpr1|"
     "S_ENDPGM 0, implicit %0",
     MS_CHURN_CHANGED},
    {"undef-use", NULL, "bb.0:|%0:vgpr_32 = COPY $vgpr0|S_ENDPGM 0, implicit %0",
     "bb.0:|%0:vgpr_32 = COPY $vgpr0|S_ENDPGM 0, implicit undef %0", MS_CHURN_CHANGED},
    {"class-of-undef", NULL, "bb.0:|$vgpr0 = COPY undef %0:vgpr_32",
     "bb.0:|$vgpr0 = COPY undef %0:sreg_32", MS_CHURN_CHANGED},
    {"other-tie", NULL,
     "bb.0:|%0:vgpr_32 = COPY $vgpr0|%1:vgpr_32 = COPY $vgpr1|"
     "INLINEASM &\"\", 0, 10, def %2:vgpr_32, 9, %0(tied-def 3), 9, %1",
     "bb.0:|%0:vgpr_32 = COPY $vgpr0|%1:vgpr_32 = COPY $vgpr1|"
     "INLINEASM &\"\", 0, 10, def %2:vgpr_32, 9, %0, 9, %1(tied-def 3)",
     MS_CHURN_CHANGED},
    {"mir-argument", NULL,
     "bb.0:|$vgpr0 = V_MOV_B32_e32 1, implicit $exec|"
     "$sgpr30_sgpr31 = SI_CALL $sgpr4_sgpr5, @g, csr_amdgpu, implicit $vgpr0|S_ENDPGM 0",
     "bb.0:|$vgpr1 = V_MOV_B32_e32 1, implicit $exec|"
     "$sgpr30_sgpr31 = SI_CALL $sgpr4_sgpr5, @g, csr_amdgpu, implicit $vgpr1|S_ENDPGM 0",
     MS_CHURN_CHANGED},
    {"mir-call-result", NULL,
     "bb.0:|$sgpr30_sgpr31 = SI_CALL $sgpr4_sgpr5, @g, csr_amdgpu, implicit-def $vgpr0|"
     "S_ENDPGM 0, implicit $vgpr0",
     "bb.0:|$sgpr30_sgpr31 = SI_CALL $sgpr4_sgpr5, @g, csr_amdgpu, implicit-def $vgpr1|"
     "S_ENDPGM 0, implicit $vgpr1",
     MS_CHURN_CHANGED},
    {"mir-result", NULL, "bb.0:|$vgpr0 = V_MOV_B32_e32 1, implicit $exec|SI_RETURN implicit $vgpr0",
     "bb.0:|$vgpr1 = V_MOV_B32_e32 1, implicit $exec|SI_RETURN implicit $vgpr1", MS_CHURN_CHANGED},
    {"mir-inline-asm", NULL,
     "bb.0:|$vgpr0 = V_MOV_B32_e32 1, implicit $exec|INLINEASM &\"v_not v0, v0\", 1, 9, $vgpr0|"
     "S_ENDPGM 0",
     "bb.0:|$vgpr1 = V_MOV_B32_e32 1, implicit $exec|INLINEASM &\"v_not v0, v0\", 1, 9, $vgpr1|"
     "S_ENDPGM 0",
     MS_CHURN_CHANGED},
    {"mir-clobber", NULL,
     "bb.0:|INLINEASM &\"\", 1, 12, implicit-def dead early-clobber $vgpr0|S_ENDPGM 0",
     "bb.0:|INLINEASM &\"\", 1, 12, implicit-def dead early-clobber $vgpr1|S_ENDPGM 0",
     MS_CHURN_CHANGED},
    {"copy-over-exec", NULL,
     "bb.0:|%0:vgpr_32 = COPY $sgpr0|$exec = S_MOV_B64 -1|S_ENDPGM 0, implicit %0",
     "bb.0:|$exec = S_MOV_B64 -1|%0:vgpr_32 = COPY $sgpr0|S_ENDPGM 0, implicit %0",
     MS_CHURN_CHANGED},
    {"low-byte", X86, "movl (%rdi), %esi|addb %sil, (%rdi)|retq",
     "movl (%rdi), %r9d|addb %r9b, (%rdi)|retq", MS_CHURN_RENAMED},
    {"low-byte-of-ecx", X86, "movl (%rdi), %ecx|addb %cl, (%rdi)|xorl %ecx, %ecx|retq",
     "movl (%rdi), %r9d|addb %r9b, (%rdi)|xorl %ecx, %ecx|retq", MS_CHURN_RENAMED},
    {"vzeroupper", X86, "vmovaps (%rdi), %ymm8|vmovaps %ymm8, (%rsi)|vzeroupper|retq",
     "vmovaps (%rdi), %ymm9|vmovaps %ymm9, (%rsi)|vzeroupper|retq", MS_CHURN_RENAMED},
    {"shuffle-comment", X86,
     "pshufd $0, %xmm0, %xmm8 # xmm8 = xmm0[0,0,0,0]|"
     "pshufd $1, %xmm8, %xmm0 # xmm0 = xmm8[1,0,0,0]|retq",
     "pshufd $0, %xmm0, %xmm12 # xmm12 = xmm0[0,0,0,0]|"
     "pshufd $1, %xmm12, %xmm0 # xmm0 = xmm12[1,0,0,0]|retq",
     MS_CHURN_RENAMED},
    {"other-encoding", X86, "movl %edi, %eax # encoding: [0x89,0xf8]|retq",
     "movl %edi, %eax # encoding: [0x8b,0xc7]|retq", MS_CHURN_CHANGED},
    {"scalar-among-vectors", "riscv64", "addi t0, a0, 8|vle32.v v8, (t0)|ret",
     "addi t1, a0, 8|vle32.v v8, (t1)|ret", MS_CHURN_RENAMED},
    {"vector-group", "riscv64", "vle32.v v2, (a0)|vse32.v v2, (a1)|ret",
     "vle32.v v4, (a0)|vse32.v v4, (a1)|ret", MS_CHURN_CHANGED},
    {"other-base-of-a-vector", "riscv64", "addi t0, a0, 8|vle32.v v8, (t0)|ret",
     "addi t0, a0, 8|vle32.v v8, (a0)|ret", MS_CHURN_CHANGED},
};

static MsFunction *read_function(const char *machine, const char *lines) {
  g_autofree char *text = g_strdelimit(g_strconcat(lines, "\n", NULL), "|", '\n');
  if (!machine)
    return ms_test_read_body(text, "gfx900");
  bool is_gpu = g_str_has_prefix(machine, "gfx");
  g_autoptr(MsTarget) target =
      ms_target_new(&(MsTargetSpec){is_gpu ? "amdgcn" : machine, is_gpu ? machine : NULL});
  return ms_asm_read_body("f", (MsSlice){text, strlen(text)}, target, NULL);
}

static MsChurn *compare(const char *machine, const char *before, const char *after) {
  g_autoptr(MsFunction) old = read_function(machine, before);
  g_autoptr(MsFunction) new = read_function(machine, after);
  return ms_churn_new(old, new);
}

static void test_case(const void *data) {
  const Case *c = data;
  g_autoptr(MsChurn) forth = compare(c->machine, c->before, c->after);
  g_autoptr(MsChurn) back = compare(c->machine, c->after, c->before);
  g_assert_cmpstr(ms_churn_kind_word(forth->kind), ==, ms_churn_kind_word(c->kind));
  g_assert_cmpstr(ms_churn_kind_word(back->kind), ==, ms_churn_kind_word(c->kind));
  g_assert_cmpint(forth->n_sites > 0, ==, c->kind == MS_CHURN_CHANGED);
  if (!c->title)
    return;
  g_assert_cmpuint(forth->n_sites, ==, 1);
  g_assert_cmpstr(forth->sites[0].title, ==, c->title);
}

/* The third has the group's opcodes, but takes another input. */
static void test_groups(void) {
  static const char before[] = "negw t0, a0|sllw a0, a1, t0|ret";
  g_autoptr(MsChurn) first = compare("riscv64", before, "neg t0, a0|sllw a0, a1, t0|ret");
  g_autoptr(MsChurn) second = compare("riscv64", before, "neg t2, a0|sllw a0, a1, t2|ret");
  g_autoptr(MsChurn) third = compare("riscv64", before, "neg t0, a1|sllw a0, a1, t0|ret");
  MsChurnMember members[] = {{first, "a.ll"}, {NULL, "a.ll"}, {second, "b.ll"}, {third, "c.ll"}};
  g_autoptr(MsChurnGroups) groups = ms_churn_groups_new(members, G_N_ELEMENTS(members));
  g_assert_cmpuint(groups->n_groups, ==, 1);
  g_assert_cmpstr(groups->groups[0].title, ==, "`negw` becomes `neg`: 2 times in 2 files");
  g_assert_cmpuint(groups->n_exceptions, ==, 1);
  g_assert_cmpuint(groups->exceptions[0].member, ==, 3);
}

#define FILLER "v_mov_b32 v0, 0|"
#define FILLERS FILLER "s_mov_b32 s0, 0|"

/* Moving the fillers out from between `first` and `second` leaves no wait state there. */
static void assert_closing_up(const char *processor, const char *first, const char *second,
                              MsChurnKind kind) {
  g_autofree char *apart = g_strconcat(first, "|" FILLERS, second, STORE, NULL);
  g_autofree char *close = g_strconcat(FILLERS, first, "|", second, STORE, NULL);
  g_autoptr(MsChurn) closed = compare(processor, apart, close);
  g_autoptr(MsChurn) opened = compare(processor, close, apart);
  g_assert_cmpstr(ms_churn_kind_word(closed->kind), ==, ms_churn_kind_word(kind));
  g_assert_cmpstr(ms_churn_kind_word(opened->kind), ==, "reordered");
  if (kind == MS_CHURN_CHANGED)
    g_assert_nonnull(strstr(closed->sites[0].title, "fewer wait states"));
}

static void test_wait_states(void) {
  static const char plain[] = "v_not_b32 v2, v3", shift[] = "v_mov_b32_dpp v1, v2 row_shr:1";
  static const char root[] = "v_sqrt_f32 v2, v3", use[] = "v_not_b32 v1, v2";
  assert_closing_up(GPU, plain, use, MS_CHURN_REORDERED);
  assert_closing_up(GPU, plain, shift, MS_CHURN_CHANGED);
  assert_closing_up("gfx1030", plain, shift, MS_CHURN_REORDERED);
  assert_closing_up(GPU, root, use, MS_CHURN_REORDERED);
  assert_closing_up("gfx942", root, use, MS_CHURN_CHANGED);
  assert_closing_up(GPU, "v_cmp_eq_u32_e32 vcc, v2, v3", "v_div_fmas_f32 v1, v2, v3, v4",
                    MS_CHURN_CHANGED);
  assert_closing_up(GPU, "v_readfirstlane_b32 s4, v2", "global_load_dword v1, v3, s[4:5]",
                    MS_CHURN_CHANGED);
  assert_closing_up(GPU, "s_mov_b32 m0, s4", "v_interp_mov_f32 v1, p0, attr0.x", MS_CHURN_CHANGED);
  assert_closing_up("gfx90a", "v_mfma_f32_4x4x1f32 v[2:5], v6, v7, 0", use, MS_CHURN_CHANGED);
  assert_closing_up("gfx1100", root, use, MS_CHURN_CHANGED);
  assert_closing_up("gfx1250", root, use, MS_CHURN_CHANGED);
  assert_closing_up("gfx942", "v_fma_f16 v2, v3, v4, v5 op_sel:[0,0,0,1]", use, MS_CHURN_CHANGED);
  assert_closing_up("gfx1200", root, use, MS_CHURN_REORDERED);
}

static void test_wait_states_of_lanes(void) {
  static const char plain[] = "v_not_b32 v2, v3", first[] = "v_readfirstlane_b32 s4, v2";
  static const char show[] = "v_readlane_b32 s4, v2, 0|v_mov_b32 v1, s4";
  assert_closing_up(GPU, plain, show, MS_CHURN_REORDERED);
  assert_closing_up("gfx942", plain, show, MS_CHURN_CHANGED);
  assert_closing_up(GPU, "v_writelane_b32 v1, s5, 0", "v_writelane_b32 v1, s6, 1",
                    MS_CHURN_REORDERED);
  assert_closing_up(GPU, first, "v_writelane_b32 v1, s4, 0", MS_CHURN_REORDERED);
  assert_closing_up(GPU, first, "v_writelane_b32 v1, 0, s4", MS_CHURN_CHANGED);
}

static void test_wait_states_of_the_mask(void) {
  static const char apart[] =
      "v_cmpx_eq_u32_e32 vcc, v3, v4|s_mov_b32 s0, 0|v_readlane_b32 s4, v2, 0" STORE;
  static const char close[] =
      "s_mov_b32 s0, 0|v_cmpx_eq_u32_e32 vcc, v3, v4|v_readlane_b32 s4, v2, 0" STORE;
  g_autoptr(MsChurn) closed = compare("gfx942", apart, close);
  g_autoptr(MsChurn) opened = compare("gfx942", close, apart);
  g_assert_cmpint(closed->kind, ==, MS_CHURN_CHANGED);
  g_assert_cmpint(opened->kind, ==, MS_CHURN_REORDERED);
}

static void test_wait_states_of_matrices(void) {
  static const char write[] = "v_accvgpr_write_b32 a0, v2", read[] = "v_accvgpr_read_b32 v1, a0";
  static const char product[] = "v_wmma_f32_16x16x16_f16 v[8:15], v[16:23], v[24:31], v[8:15]";
  assert_closing_up("gfx908", write, read, MS_CHURN_CHANGED);
  assert_closing_up("gfx90a", write, read, MS_CHURN_REORDERED);
  assert_closing_up("gfx908", "v_not_b32 v2, v3", write, MS_CHURN_CHANGED);
  assert_closing_up("gfx908", "v_accvgpr_read_b32 v2, a0", "ds_write_b32 v3, v2", MS_CHURN_CHANGED);
  assert_closing_up("gfx1100", product, "v_not_b32 v1, v8", MS_CHURN_REORDERED);
  assert_closing_up("gfx1100", product,
                    "v_wmma_f32_16x16x16_f16 v[32:39], v[8:15], v[24:31], v[32:39]",
                    MS_CHURN_CHANGED);
}

#define LOOP(rows) \
  "s_nop 4|.LBB0_1:|v_mov_b32_dpp v1, v2 row_shr:1|" rows "s_cbranch_vccnz .LBB0_1" STORE

static void test_wait_states_round_a_loop(void) {
  g_autoptr(MsChurn) churn =
      compare(GPU, LOOP("v_not_b32 v2, v3|" FILLERS), LOOP(FILLERS "v_not_b32 v2, v3|"));
  g_assert_cmpint(churn->kind, ==, MS_CHURN_CHANGED);
  g_assert_nonnull(strstr(churn->sites[0].title, "fewer wait states"));
}

#define PRODUCT "v_mfma_f32_4x4x1f32 v[2:5], v6, v7, 0|"
#define TWO_WAYS(ahead, round) \
  ahead ".LBB0_1:|v_not_b32 v1, v2|" round "s_cbranch_vccnz .LBB0_1" STORE

static void test_wait_states_of_one_way_are_not_anothers(void) {
  g_autoptr(MsChurn) churn = compare("gfx90a", TWO_WAYS(PRODUCT FILLER, "s_mov_b32 s0, 0|" PRODUCT),
                                     TWO_WAYS(FILLER PRODUCT, PRODUCT "s_mov_b32 s0, 0|"));
  g_assert_cmpint(churn->kind, ==, MS_CHURN_CHANGED);
  g_assert_nonnull(strstr(churn->sites[0].title, "fewer wait states"));
}

static void test_wiring(void) {
  static const char before[] = "subw t0, a0, a1|sllw a0, a2, t0|ret";
  g_autoptr(MsChurn) straight = compare("riscv64", before, "sub t0, a0, a1|sllw a0, a2, t0|ret");
  g_autoptr(MsChurn) crossed = compare("riscv64", before, "sub t0, a1, a0|sllw a0, a2, t0|ret");
  g_assert_cmpstr(straight->sites[0].title, ==, crossed->sites[0].title);
  g_assert_cmpuint(straight->sites[0].pattern, !=, crossed->sites[0].pattern);
}

static void test_one_side(void) {
  g_autoptr(MsFunction) function = read_function(X86, "retq");
  g_autoptr(MsChurn) added = ms_churn_new(NULL, function);
  g_autoptr(MsChurn) removed = ms_churn_new(function, NULL);
  g_assert_cmpint(added->kind, ==, MS_CHURN_ADDED);
  g_assert_cmpint(removed->kind, ==, MS_CHURN_REMOVED);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *path = g_strconcat("/churn/case/", cases[i].name, NULL);
    g_test_add_data_func(path, &cases[i], test_case);
  }
  g_test_add_func("/churn/groups", test_groups);
  g_test_add_func("/churn/wait-states", test_wait_states);
  g_test_add_func("/churn/wait-states/lanes", test_wait_states_of_lanes);
  g_test_add_func("/churn/wait-states/matrices", test_wait_states_of_matrices);
  g_test_add_func("/churn/wait-states/mask", test_wait_states_of_the_mask);
  g_test_add_func("/churn/wait-states/loop", test_wait_states_round_a_loop);
  g_test_add_func("/churn/wait-states/two-ways", test_wait_states_of_one_way_are_not_anothers);
  g_test_add_func("/churn/wiring", test_wiring);
  g_test_add_func("/churn/one-side", test_one_side);
  return g_test_run();
}
