/* Verdicts on small rewrites of accesses, frames, calls and waits, right and wrong. */
#include "../check/ms-pairs.h"

#define OK "same-behaviour"
#define END "S_ENDPGM 0\n"
#define SHOW "S_ENDPGM 0, implicit $vgpr3\n"
#define LOAD(to, offset) "$vgpr" #to " = GLOBAL_LOAD_DWORD $vgpr0_vgpr1, " #offset ", 0"
#define STORE(from, offset) "GLOBAL_STORE_DWORD $vgpr0_vgpr1, $vgpr" #from ", " #offset ", 0"
#define VOLATILE " :: (volatile store (s32), addrspace 1)\n"
#define LANE "$vgpr4 = V_MBCNT_LO_U32_B32_e64 -1, 0\n$vgpr4 = V_LSHLREV_B32_e32 2, $vgpr4\n"
#define WRITE_LDS "DS_WRITE_B32_gfx9 $vgpr4, $vgpr2, 0, 0\n"
#define READ_NEIGHBOUR "$vgpr3 = DS_READ_B32_gfx9 $vgpr4, 4, 0\n"
#define RSRC "$sgpr0_sgpr1_sgpr2_sgpr3"
#define WITH_RSRC "bb.0:\nliveins: $vgpr0, $vgpr1, $vgpr2, " RSRC ", $sgpr4_sgpr5\n"
#define FROM_STACK " :: (load (s32), addrspace 5)\n"
#define TO_STACK " :: (store (s32), addrspace 5)\n"

#define INVARIANT " :: (invariant load (s32), addrspace 1)\n"
#define FORMAT_LOAD "$vgpr3 = BUFFER_LOAD_FORMAT_X_IDXEN $vgpr0, " RSRC ", 0, 0, 0, 0\n"
#define OTHER_LOAD "$vgpr3 = GLOBAL_LOAD_DWORD_SADDR $sgpr0_sgpr1, $vgpr4, 0, 0\n"
#define OVER_OTHER_POINTER LANE "+" OTHER_LOAD STORE(2, 0) "\n-" OTHER_LOAD SHOW
#define SCOPED_LOAD(scopes) LOAD(3, 0) " :: (load (s32), " scopes ")\n"
#define OVER_SCOPES(load, store) \
  "+" SCOPED_LOAD(load) STORE(2, 0) " :: (store (s32), " store ")\n-" SCOPED_LOAD(load) SHOW

static const MsPatchCase accesses[] = {
    {"load-over-store", "wrong-value", "+" LOAD(3, 0) "\n" STORE(2, 0) "\n-" LOAD(3, 0) "\n" SHOW,
     "reads $vgpr3"},
    {"load-over-another-store", OK, "+" LOAD(3, 4) "\n" STORE(2, 0) "\n-" LOAD(3, 4) "\n" SHOW},
    {"load-over-store-that-may-alias", "wrong-value", OVER_OTHER_POINTER},
    {"load-over-store-that-cannot-alias", OK,
     "&void @f(ptr noalias %a, ptr %b)\n" OVER_OTHER_POINTER},
    {"load-over-store-of-another-scope", "ruled-out",
     OVER_SCOPES("!noalias !1", "!alias.scope !1, !noalias !2")},
    {"load-over-store-of-its-scope", "wrong-value",
     OVER_SCOPES("!alias.scope !1, !noalias !2", "!alias.scope !1, !noalias !3")},
    {"load-over-store-and-neither-excludes", "wrong-value",
     OVER_SCOPES("!alias.scope !1", "!alias.scope !2")},
    {"load-over-overlapping-store", "wrong-value",
     "+" LOAD(3, 3) "\n" STORE(2, 0) "\n-" LOAD(3, 3) "\n" SHOW},
    {"stores-to-one-address-swapped", "wrong-value",
     "+" STORE(0, 0) "\n" STORE(2, 0) "\n-" STORE(0, 0) "\n" END, "to global memory at 0x"},
    {"dead-store-dropped", OK, "-" STORE(0, 0) "\n" STORE(2, 0) "\n" END},
    {"volatile-store-dropped", "wrong-path", "-" STORE(2, 0) VOLATILE STORE(2, 0) VOLATILE END},
    {"store-added", "wrong-value", "+" STORE(2, 8) "\n" STORE(2, 0) "\n" END, "that kept"},
    {"stores-merged", OK,
     "-" STORE(1, 0) "\n-" STORE(
         2, 4) "\n+GLOBAL_STORE_DWORDX2 $vgpr0_vgpr1, $vgpr1_vgpr2, 0, 0\n" END},
    {"stores-merged-backwards", "wrong-value",
     "-" STORE(2, 0) "\n-" STORE(
         1, 4) "\n+GLOBAL_STORE_DWORDX2 $vgpr0_vgpr1, $vgpr1_vgpr2, 0, 0\n" END},
    {"store-widened", "wrong-value",
     "-GLOBAL_STORE_SHORT $vgpr0_vgpr1, $vgpr2, 0, 0\n+" STORE(2, 0) "\n" END},
    {"extension-changed", "wrong-value",
     "-$vgpr3 = GLOBAL_LOAD_SBYTE $vgpr0_vgpr1, 0, 0\n+$vgpr3 = GLOBAL_LOAD_UBYTE $vgpr0_vgpr1, 0, "
     "0\n" SHOW},
    {"scalar-base", OK,
     LANE "-$vgpr6_vgpr7 = V_ADD_U64_PSEUDO $sgpr0_sgpr1, 16\n-$vgpr3 = GLOBAL_LOAD_DWORD "
          "$vgpr6_vgpr7, 0, 0\n"
          "+$vgpr6 = V_MOV_B32_e32 20\n+$vgpr3 = GLOBAL_LOAD_DWORD_SADDR $sgpr0_sgpr1, $vgpr6, -4, "
          "0\n" SHOW},
    {"pair-of-reads", OK,
     LANE
     "-$vgpr2 = DS_READ_B32_gfx9 $vgpr4, 256, 0\n-$vgpr3 = DS_READ_B32_gfx9 $vgpr4, 768, 0\n"
     "+$vgpr2_vgpr3 = DS_READ2ST64_B32_gfx9 $vgpr4, 1, 3, 0\nS_ENDPGM 0, implicit $vgpr2_vgpr3\n"},
    {"neighbour-without-barrier", OK, LANE "+" READ_NEIGHBOUR WRITE_LDS "-" READ_NEIGHBOUR SHOW},
    {"read-over-barrier", "wrong-value",
     LANE WRITE_LDS "+" READ_NEIGHBOUR "S_BARRIER\n-" READ_NEIGHBOUR SHOW},
    {"write-over-barrier", "wrong-value", LANE "-" WRITE_LDS "S_BARRIER\n+" WRITE_LDS END,
     "LDS at"},
    {"reordered-between-barriers", OK,
     "-" STORE(2, 0) "\n" STORE(0, 4) "\n+" STORE(2, 0) "\nS_BARRIER\n" STORE(1, 0) "\n" STORE(
         1, 4) "\n" END},
    {"wrong-until-overwritten", "wrong-value",
     "-" STORE(2, 0) "\n" STORE(0, 4) "\n+" STORE(0, 0) "\nS_BARRIER\n" STORE(1, 0) "\n" STORE(
         1, 4) "\n" END},
    {"barrier-dropped", "wrong-path", LANE WRITE_LDS "-S_BARRIER\n" END, "S_BARRIER"},
    {"atomic-of-another-kind", "wrong-value",
     "-GLOBAL_ATOMIC_SMAX $vgpr0_vgpr1, $vgpr2, 0, 0\n+GLOBAL_ATOMIC_UMAX $vgpr0_vgpr1, $vgpr2, 0, "
     "0\n" END},
    {"float-atomic", OK,
     "$vgpr4 = V_MOV_B32_e32 1075838976\n$vgpr5 = V_MOV_B32_e32 -1090519040\n" STORE(
         4, 0) "\n"
               "GLOBAL_ATOMIC_ADD_F32 $vgpr0_vgpr1, $vgpr5, 0, 0\n-" LOAD(
                   3, 0) "\n+$vgpr3 = V_MOV_B32_e32 1073741824\n" SHOW,
     .cpu = "gfx908"},
    {"packed-atomic", OK,
     "$vgpr4 = V_MOV_B32_e32 1073757184\n" STORE(
         4, 0) "\n"
               "GLOBAL_ATOMIC_PK_ADD_F16 $vgpr0_vgpr1, $vgpr4, 0, 0\n-" LOAD(
                   3, 0) "\n+$vgpr3 = V_MOV_B32_e32 1140867072\n" SHOW,
     .cpu = "gfx908"},
    {"index-for-offset", "wrong-value",
     WITH_RSRC LANE "-$vgpr3 = BUFFER_LOAD_DWORD_IDXEN $vgpr4, " RSRC ", 0, 0, 0, 0\n"
                    "+$vgpr3 = BUFFER_LOAD_DWORD_OFFEN $vgpr4, " RSRC ", 0, 0, 0, 0\n" SHOW},
    {"invariant-load-hoisted", OK,
     "+$vgpr3 = GLOBAL_LOAD_DWORD_SADDR $sgpr0_sgpr1, $vgpr2, 0, 0 :: (invariant load "
     "(s32))\n" STORE(2, 0) "\n"
                            "-$vgpr3 = GLOBAL_LOAD_DWORD_SADDR $sgpr0_sgpr1, $vgpr2, 0, 0 :: "
                            "(invariant load (s32))\n" SHOW},
    {"kernel-known-on-one-side", OK,
     "-$sgpr2 = S_LOAD_DWORD_IMM $sgpr0_sgpr1, 0, 0 :: (load (s32) from %ir.x.kernarg.offset)\n"
     "+$sgpr2_sgpr3 = S_LOAD_DWORDX2_IMM $sgpr0_sgpr1, 0, 0\n$vgpr3 = COPY $sgpr2\n" SHOW},
    {"load-over-barrier", "not-modelled", "+" LOAD(3, 0) "\nS_BARRIER\n-" LOAD(3, 0) "\n" SHOW,
     "across S_BARRIER"},
    {"invariant-load-over-barrier", OK,
     "+" LOAD(3, 0) INVARIANT "S_BARRIER\n-" LOAD(3, 0) INVARIANT SHOW},
    {"store-over-fence", "not-modelled",
     "-" STORE(2, 0) "\n$vgpr3 = COPY $vgpr2\nATOMIC_FENCE 5, 2\n+" STORE(2, 0) "\n" SHOW},
    {"unknown-load-over-store", "not-modelled",
     WITH_RSRC "+" FORMAT_LOAD STORE(2, 0) "\n-" FORMAT_LOAD SHOW, "BUFFER_LOAD_FORMAT_X"},
    {"unknown-load-over-lds-store", OK,
     WITH_RSRC LANE "+" FORMAT_LOAD WRITE_LDS "-" FORMAT_LOAD SHOW},
    {"unknown-load-over-load", OK, WITH_RSRC "+" FORMAT_LOAD LOAD(4, 0) "\n-" FORMAT_LOAD SHOW},
    {"lds-size-overwritten", "wrong-value",
     "bb.0.entry:\nliveins: $vgpr2\n$m0 = S_MOV_B32 -1\n+$m0 = S_MOV_B32 8\n" LANE
     "$vgpr3 = DS_READ_B32 $vgpr4, 0, 0\n" SHOW,
     .cpu = "gfx803"},
    {"pair-that-is-too-wide", "not-modelled", "+$vgpr3 = DS_READ2_DWORDX16 $vgpr0, 0, 1, 0\n" SHOW},
    {"no-address", OK,
     "+$vgpr4 = SCRATCH_LOAD_DWORD_ST 0, 0 :: (volatile load (s32))\n"
     "-$vgpr5 = SCRATCH_LOAD_DWORD_ST 0, 0 :: (volatile load (s32))\n" STORE(2, 0) "\n" END,
     .cpu = "gfx1100"},
    {"scalar-copy", "not-modelled", "+S_LOAD_DWORD_LDS $sgpr0_sgpr1, 0, 0\n" END},
    {"no-descriptor", "not-modelled", "+$sgpr4 = S_BUFFER_LOAD_DWORD_OFFSET 0, 0\n" END},
    {"data-to-nowhere", "wrong-value",
     "-GLOBAL_STORE_DWORD undef $vgpr4_vgpr5, $vgpr0, 0, 0\n+GLOBAL_STORE_DWORD undef "
     "$vgpr4_vgpr5, $vgpr1, 0, 0\n" END},
};

#define TWO_OBJECTS                                                                              \
  "-!stack: [{id: 0, size: 8, alignment: 4}, {id: 1, size: 4, alignment: 4}]\n"                  \
  "+!stack: [{id: 0, offset: 4, size: 8, alignment: 4}, {id: 1, offset: 0, size: 4, alignment: " \
  "4}]\n" WITH_RSRC
#define FILL_FRAME(second)                                                           \
  "-BUFFER_STORE_DWORD_OFFEN $vgpr0, %stack.0, " RSRC ", 0, 4, 0, 0" TO_STACK        \
  "-BUFFER_STORE_DWORD_OFFEN $vgpr1, %stack.1, " RSRC ", 0, 0, 0, 0" TO_STACK        \
  "-$vgpr3 = BUFFER_LOAD_DWORD_OFFEN %stack.0, " RSRC ", 0, 4, 0, 0" FROM_STACK      \
  "+BUFFER_STORE_DWORD_OFFSET $vgpr0, " RSRC ", $sgpr32, 8, 0, 0" TO_STACK           \
  "+BUFFER_STORE_DWORD_OFFSET $vgpr1, " RSRC ", $sgpr32, " #second ", 0, 0" TO_STACK \
  "+$vgpr3 = BUFFER_LOAD_DWORD_OFFSET " RSRC ", $sgpr32, 8, 0, 0" FROM_STACK
#define RETURN "SI_RETURN implicit $vgpr3\n"
#define CALL "dead $sgpr30_sgpr31 = SI_CALL $sgpr4_sgpr5, 0, csr_amdgpu, implicit $vgpr0\n"
#define CALLER(reg)                                                      \
  WITH_RSRC "-%0:vgpr_32 = COPY $vgpr1\n+$" #reg " = COPY $vgpr1\n" CALL \
            "-$vgpr3 = COPY %0\n+$vgpr3 = COPY $" #reg "\n" SHOW
#define SAVE_40(save, restore)                                                   \
  "+!stack: [{id: 0, type: spill-slot, size: 4, alignment: 4}]\n" WITH_RSRC save \
  "$vgpr40 = V_NOT_B32_e32 $vgpr0\n$vgpr3 = COPY $vgpr40\n" restore RETURN
#define SAVE                                  \
  "+BUFFER_STORE_DWORD_OFFSET $vgpr40, " RSRC \
  ", $sgpr32, 0, 0, 0 :: (store (s32) into %stack.0, addrspace 5)\n"
#define RESTORE                               \
  "+$vgpr40 = BUFFER_LOAD_DWORD_OFFSET " RSRC \
  ", $sgpr32, 0, 0, 0 :: (load (s32) from %stack.0, addrspace 5)\n"

static const MsPatchCase frames[] = {
    {"lowered", OK, TWO_OBJECTS FILL_FRAME(0) RETURN},
    {"objects-overlap", "wrong-value", TWO_OBJECTS FILL_FRAME(8) RETURN},
    {"descriptor-overwritten", "wrong-value",
     "bb.0.entry:\nliveins: $vgpr0, " RSRC "\nBUFFER_STORE_DWORD_OFFSET $vgpr0, " RSRC
     ", $sgpr32, 0, 0, 0" TO_STACK "+$sgpr1 = S_MOV_B32 0\n$vgpr3 = BUFFER_LOAD_DWORD_OFFSET " RSRC
     ", $sgpr32, 0, 0, 0" FROM_STACK RETURN},
    {"address", OK,
     TWO_OBJECTS "-$vgpr3 = V_MOV_B32_e32 %stack.0\n+$vgpr3 = V_LSHRREV_B32_e64 6, $sgpr32\n"
                 "+$vgpr3 = V_ADD_U32_e32 4, $vgpr3\n" RETURN},
    {"address-not-scaled", "wrong-value",
     TWO_OBJECTS
     "-$vgpr3 = V_MOV_B32_e32 %stack.0\n+$vgpr3 = V_ADD_U32_e64 4, $sgpr32, 0\n" RETURN},
    {"kept-in-a-saved-register", OK, CALLER(vgpr40)},
    {"kept-in-an-unsaved-register", "wrong-value", CALLER(vgpr39), "undef"},
    {"argument-on-the-stack", "wrong-value",
     WITH_RSRC "-BUFFER_STORE_DWORD_OFFSET $vgpr1, " RSRC ", $sgpr32, 0, 0, 0" TO_STACK
               "+BUFFER_STORE_DWORD_OFFSET $vgpr2, " RSRC ", $sgpr32, 0, 0, 0" TO_STACK CALL END,
     "stack argument"},
    {"store-over-call", "wrong-value",
     WITH_RSRC "-" STORE(2, 0) "\n"
                               "+$vgpr40_vgpr41 = COPY $vgpr0_vgpr1\n+$vgpr42 = COPY $vgpr2\n" CALL
                               "+GLOBAL_STORE_DWORD $vgpr40_vgpr41, $vgpr42, 0, 0\n" END},
    {"load-over-call", "wrong-value",
     WITH_RSRC
     "$vgpr40_vgpr41 = COPY $vgpr0_vgpr1\n+$vgpr42 = GLOBAL_LOAD_DWORD $vgpr40_vgpr41, 0, 0\n" CALL
     "-$vgpr42 = GLOBAL_LOAD_DWORD $vgpr40_vgpr41, 0, 0\nS_ENDPGM 0, implicit $vgpr42\n"},
    {"saved", OK, "&i32 @f()\n" SAVE_40(SAVE, RESTORE), .pass = "prologepilog"},
    {"not-restored", "not-restored", "&i32 @f()\n" SAVE_40(SAVE, ""), "$vgpr40",
     .pass = "prologepilog"},
    {"local-function-need-not-save", OK, "&internal i32 @f()\n" SAVE_40(SAVE, ""),
     .pass = "prologepilog"},
    {"stack-pointer-left", "not-restored",
     "$vgpr3 = COPY $vgpr0\n$sgpr32 = frame-setup S_ADD_I32 $sgpr32, 256, implicit-def dead $scc\n"
     "-$sgpr32 = S_ADD_I32 $sgpr32, -256, implicit-def dead $scc\n" RETURN,
     "$sgpr32"},
    {"assembly-writes-the-frame-pointer", "ruled-out",
     "$vgpr3 = COPY $vgpr0\n+$sgpr33 = frame-setup COPY $sgpr32\n"
     "INLINEASM &\"\", 1, 12, implicit-def $sgpr33\n+$sgpr32 = COPY $sgpr33\n" RETURN,
     .pass = "prologepilog"},
    {"convention-unknown", OK,
     "bb.0.entry:\nliveins: $vgpr3\n+$sgpr36 = frame-setup S_MOV_B32 0\n" RETURN,
     .pass = "prologepilog"},
    {"address-of-a-symbol", OK,
     "-$sgpr4_sgpr5 = SI_PC_ADD_REL_OFFSET target-flags(amdgpu-rel32-lo) @g, "
     "target-flags(amdgpu-rel32-hi) @g, implicit-def dead $scc\n"
     "+$sgpr4_sgpr5 = S_GETPC_B64\n+$sgpr5 = S_SEXT_I32_I16 $sgpr5\n"
     "+$sgpr4 = S_ADD_U32 $sgpr4, target-flags(amdgpu-rel32-lo) @g + 8, implicit-def $scc\n"
     "+$sgpr5 = S_ADDC_U32 $sgpr5, target-flags(amdgpu-rel32-hi) @g + 16, implicit-def $scc, "
     "implicit $scc\n"
     "S_ENDPGM 0, implicit $sgpr4_sgpr5\n",
     .cpu = "gfx1200"},
};

#define MISSING "missing-wait"
#define TWO_LOADS LOAD(3, 0) "\n" LOAD(4, 4) "\n"
#define FLAT_LOAD "$vgpr3 = FLAT_LOAD_DWORD $vgpr0_vgpr1, 0, 0"
#define SCALAR_LOAD(to) "$sgpr" #to " = S_LOAD_DWORD_IMM $sgpr0_sgpr1, 0, 0\n"
#define OVERWRITE \
  "$vgpr5 = V_MOV_B32_e32 0\nGLOBAL_STORE_DWORD_SADDR $vgpr5, $vgpr2, $sgpr0_sgpr1, "
#define RELEASE STORE(2, 4) " :: (store syncscope(\"agent\") release (s32), addrspace 1)\n"
#define COPY_TO_LDS LANE "$m0 = S_MOV_B32 1024\nGLOBAL_LOAD_LDS_DWORD $vgpr0_vgpr1, 0, 0\n"
#define READ_LDS(offset) "$vgpr3 = DS_READ_B32_gfx9 $vgpr4, " #offset ", 0\n"
#define DEALLOC "S_SENDMSG 3, implicit $exec, implicit $m0\n"
#define STORE_SCRATCH "SCRATCH_STORE_DWORD_ST $vgpr2, 0, 0\n"
/* Encodings for gfx9. */
#define VMCNT_1 "S_WAITCNT 3953\n"
#define VMCNT_0 "S_WAITCNT 3952\n"
#define LGKMCNT_1 "S_WAITCNT 49535\n"
#define LGKMCNT_0 "S_WAITCNT 49279\n"

static const MsPatchCase waits[] = {
    {"removed", MISSING, LOAD(3, 0) "\n-S_WAITCNT 0\n" SHOW, "uses $vgpr3"},
    {"only-for-the-first", OK, TWO_LOADS "-" VMCNT_0 "+" VMCNT_1 SHOW},
    {"one-too-few", MISSING, TWO_LOADS "-" VMCNT_0 "+" VMCNT_1 "S_ENDPGM 0, implicit $vgpr4\n"},
    {"another-counter", MISSING, LOAD(3, 0) "\n-" VMCNT_0 "+" LGKMCNT_0 SHOW},
    {"generic-pointer", MISSING, FLAT_LOAD "\n-S_WAITCNT 0\n+" VMCNT_0 SHOW},
    {"flat-but-global", OK,
     FLAT_LOAD " :: (load (s32), addrspace 1)\n-S_WAITCNT 0\n+" VMCNT_0 SHOW},
    {"overwritten", MISSING, LOAD(3, 0) "\n-" VMCNT_0 "$vgpr3 = V_MOV_B32_e32 1\n" SHOW},
    {"loaded-twice", OK, LOAD(3, 0) "\n-" VMCNT_0 LOAD(3, 4) "\n" VMCNT_0 SHOW},
    {"store-counts-before-gfx10", OK, LOAD(3, 0) "\n" STORE(2, 4) "\n-" VMCNT_0 "+" VMCNT_1 SHOW},
    {"store-does-not-count-from-gfx10", MISSING,
     LOAD(3, 0) "\n" STORE(2, 4) "\n-" VMCNT_0 "+" VMCNT_1 SHOW, .cpu = "gfx1030"},
    {"gfx11-encoding", MISSING, LOAD(3, 0) "\n-S_WAITCNT 1015\n+" VMCNT_0 SHOW, .cpu = "gfx1100"},
    {"scalar-loads-in-any-order", MISSING,
     SCALAR_LOAD(4) SCALAR_LOAD(5) "-" LGKMCNT_0 "+" LGKMCNT_1 "S_ENDPGM 0, implicit $sgpr4\n"},
    {"message", MISSING,
     "$sgpr4 = S_SENDMSG_RTN_B32 128\n-S_WAITCNT 0\nS_ENDPGM 0, implicit $sgpr4\n",
     .cpu = "gfx1100"},
    {"permutation", MISSING, "$vgpr3 = DS_BPERMUTE_B32 $vgpr0, $vgpr2, 0\n-" LGKMCNT_0 SHOW},
    {"instruction-that-is-not-modelled", MISSING,
     WITH_RSRC "$vgpr3 = BUFFER_LOAD_FORMAT_X_IDXEN $vgpr0, " RSRC ", 0, 0, 0, 0\n-" VMCNT_0 SHOW},
    {"split-counters", MISSING,
     SCALAR_LOAD(4) "-S_WAIT_KMCNT 0\n+S_WAIT_LOADCNT_DSCNT 0\nS_ENDPGM 0, implicit $sgpr4\n",
     .cpu = "gfx1200"},
    {"combined-counters", OK,
     TWO_LOADS "$vgpr5 = DS_READ_B32_gfx9 $vgpr2, 0, 0\n-S_WAIT_LOADCNT 0\n-S_WAIT_DSCNT 0\n"
               "+S_WAIT_LOADCNT_DSCNT 256\nS_ENDPGM 0, implicit $vgpr3, implicit $vgpr5\n",
     .cpu = "gfx1200"},
    {"store-overtakes-scalar-load", MISSING,
     SCALAR_LOAD(4) "-" LGKMCNT_0 OVERWRITE "0, 0\n" LGKMCNT_0 END, "may overtake"},
    {"store-beside-scalar-load", OK, SCALAR_LOAD(4) "-" LGKMCNT_0 OVERWRITE "4, 0\n" LGKMCNT_0 END},
    {"read-of-a-copy", MISSING, COPY_TO_LDS "-" VMCNT_0 READ_LDS(1024) LGKMCNT_0 SHOW, "fills it"},
    {"read-beside-a-copy", OK, COPY_TO_LDS "-" VMCNT_0 READ_LDS(512) LGKMCNT_0 SHOW},
    {"before-a-barrier", MISSING, LANE WRITE_LDS "-" LGKMCNT_0 "S_BARRIER\n" END, "DS_WRITE",
     .cpu = "gfx90a"},
    {"store-before-a-barrier", MISSING,
     STORE(2, 0) "\n-S_WAIT_STORECNT 0\nS_BARRIER_SIGNAL_IMM -1\nS_BARRIER_WAIT -1\n" END,
     .cpu = "gfx1200"},
    {"before-a-release", MISSING,
     STORE(2, 0) "\n-S_WAITCNT_VSCNT undef $sgpr_null, 0\n" RELEASE END, .cpu = "gfx1030"},
    {"scratch-given-up", MISSING, STORE(2, 0) "\n" STORE_SCRATCH "+" DEALLOC END,
     "wait for SCRATCH_STORE", "gfx1100", "si-insert-waitcnts"},
    {"scratch-given-up-after-a-wait", OK,
     STORE(2, 0) "\n" STORE_SCRATCH "+S_WAITCNT_VSCNT undef $sgpr_null, 0\n+" DEALLOC END,
     .cpu = "gfx1100", .pass = "si-insert-waitcnts"},
    {"release-not-legalized", MISSING, STORE(2, 0) "\n+" LGKMCNT_0 RELEASE END,
     .pass = "si-memory-legalizer"},
    {"fence-not-legalized", MISSING,
     STORE(2, 0) "\n-ATOMIC_FENCE 5, 1\n+" LGKMCNT_0
                 "GLOBAL_ATOMIC_ADD $vgpr0_vgpr1, $vgpr2, 4, 0\n" END,
     .pass = "si-memory-legalizer"},
    {"soft-wait-lost", MISSING, LANE WRITE_LDS "-S_WAITCNT_soft 49279\nS_BARRIER\n" END,
     .cpu = "gfx90a", .pass = "si-insert-waitcnts"},
    {"wrong-one-inserted", MISSING, LOAD(3, 0) "\n+" LGKMCNT_0 SHOW, .pass = "si-insert-waitcnts"},
    {"for-the-caller", MISSING, "-S_WAITCNT 0\n$vgpr3 = COPY $vgpr0\n" RETURN, "caller"},
    {"before-returning", MISSING, "S_WAITCNT 0\n" LOAD(3, 0) "\n-" VMCNT_0 "SI_RETURN\n",
     "returns"},
    {"store-before-returning", MISSING, "S_WAITCNT 0\n" STORE(2, 0) "\n-" VMCNT_0 "SI_RETURN\n"},
    {"not-the-schedulers-to-keep", OK, "-" LOAD(3, 0) "\n" VMCNT_0 "+" LOAD(3, 0) "\n" SHOW,
     .pass = "machine-scheduler"},
    {"before-they-are-inserted", OK,
     "-" LOAD(3, 0) "\n$vgpr4 = COPY $vgpr2\n+" LOAD(3, 0) "\n" SHOW},
};

static void test_huge_block(void) {
  g_autoptr(GString) text = g_string_new("+$vgpr3 = COPY $vgpr2\n");
  for (int i = 0; i < 9000; i++)
    g_string_append_printf(
        text, "GLOBAL_STORE_DWORDX4 $vgpr0_vgpr1, $vgpr4_vgpr5_vgpr6_vgpr7, %d, 0\n", 16 * i);
  g_autoptr(MsVerdict) verdict = ms_check_patch("gfx900", NULL, g_string_append(text, END)->str);
  g_assert_cmpstr(verdict->rule, ==, "cannot-run");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  ms_add_patch_cases("/accesses", accesses, G_N_ELEMENTS(accesses));
  ms_add_patch_cases("/frames", frames, G_N_ELEMENTS(frames));
  ms_add_patch_cases("/waits", waits, G_N_ELEMENTS(waits));
  g_test_add_func("/huge-block", test_huge_block);
  return g_test_run();
}
