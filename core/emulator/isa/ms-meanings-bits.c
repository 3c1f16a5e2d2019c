/* The instructions that move, combine and count bits. */
#include "emulator/isa/ms-meaning.h"

static uint32_t source_bits(const MsAlu *alu) {
  return ms_type_bits(alu->meaning->sources[0]);
}

static MsWide field(MsWide value, uint32_t offset, uint32_t width, const MsAlu *alu) {
  uint64_t bits = (uint64_t)(value >> offset) & ms_low_bits(width);
  bool extends = alu->meaning->result & MS_TYPE_SIGNED && width > 0 && width < 64;
  return extends ? (uint64_t)ms_sign_extend(bits, width) : bits;
}

static uint32_t permuted_byte(uint64_t bytes, uint8_t selector) {
  if (selector >= 12)
    return selector == 12 ? 0 : 0xff;
  if (selector >= 8)
    return bytes >> (16 * (selector - 8) + 15) & 1 ? 0xff : 0;
  return bytes >> 8 * selector & 0xff;
}

static MsWide move(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return s0;
}

static MsWide bit_not(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return ~s0;
}

static MsWide bit_and(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return s0 & s1;
}

static MsWide bit_or(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return s0 | s1 | s2;
}

static MsWide bit_xor(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return s0 ^ s1 ^ s2;
}

static MsWide bit_nand(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return ~(s0 & s1);
}

static MsWide bit_nor(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return ~(s0 | s1);
}

static MsWide bit_xnor(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return ~(s0 ^ s1);
}

static MsWide bit_andn1(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return ~s0 & s1;
}

static MsWide bit_andn2(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return s0 & ~s1;
}

static MsWide bit_orn1(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return ~s0 | s1;
}

static MsWide bit_orn2(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return s0 | ~s1;
}

static MsWide and_or(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return (s0 & s1) | s2;
}

static MsWide bfi(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return (s0 & s1) | (~s0 & s2);
}

/* S3 is a truth table. */
static MsWide bitop3(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  MsWide d = 0;
  for (int row = 0; row < 8; row++)
    if (alu->s3 >> row & 1)
      d |= (row & 4 ? s0 : ~s0) & (row & 2 ? s1 : ~s1) & (row & 1 ? s2 : ~s2);
  return d;
}

/* The dual-issue form has no third source, so S2 is the table. */
static MsWide bitop2(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return bitop3(s0, s1, 0, &(MsAlu){.s3 = s2});
}

static MsWide cndmask(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return s2 ? s1 : s0;
}

static MsWide cselect(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return s2 ? s0 : s1;
}

static MsWide lshl_or(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return (uint64_t)s0 << s1 | s2;
}

static MsWide lshlrev(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return (uint64_t)s1 << s0;
}

static MsWide shr(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return s0 >> s1;
}

static MsWide shrrev(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return s1 >> s0;
}

static MsWide alignbit(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return (s0 << 32 | s1) >> s2;
}

static MsWide alignbyte(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return (s0 << 32 | s1) >> 8 * s2;
}

static MsWide v_bfe(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return field(s0, s1, s2, alu);
}

static MsWide s_bfe(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return field(s0, s1 & (source_bits(alu) - 1), s1 >> 16 & 0x7f, alu);
}

static MsWide bfm(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return ms_low_bits(s0) << s1;
}

static MsWide perm(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  uint32_t d = 0;
  for (int i = 0; i < 32; i += 8)
    d |= permuted_byte(s0 << 32 | s1, s2 >> i) << i;
  return d;
}

static MsWide bitset0(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return s1 & ~((MsWide)1 << s0);
}

static MsWide bitset1(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return s1 | (MsWide)1 << s0;
}

static MsWide bitcmp0(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return ~s0 >> s1 & 1;
}

static MsWide brev(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  uint64_t d = 0;
  for (uint32_t i = 0; i < source_bits(alu); i++)
    d = d << 1 | (s0 >> i & 1);
  return d;
}

static MsWide bitreplicate(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  MsWide d = 0;
  for (int i = 0; i < 32; i++)
    d |= (s0 >> i & 1) * 3 << 2 * i;
  return d;
}

static MsWide wqm(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return ms_whole_quads(s0);
}

static MsWide quadmask(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  uint32_t d = 0;
  for (int i = 0; i < 16; i++)
    d |= ((s0 >> 4 * i & 15) != 0) << i;
  return d;
}

static MsWide bcnt0(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return source_bits(alu) - __builtin_popcountll(s0);
}

static MsWide bcnt1(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return __builtin_popcountll(s0) + s1;
}

static MsWide mbcnt_lo(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return __builtin_popcountll(s0 & ms_low_bits(alu->lane)) + s1;
}

static MsWide mbcnt_hi(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return __builtin_popcountll(s0 & ms_low_bits(alu->lane) >> 32) + s1;
}

static MsWide ff1(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return s0 ? __builtin_ctzll(s0) : -1;
}

static MsWide ff0(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return ff1(~s0 & ms_low_bits(source_bits(alu)), 0, 0, alu);
}

/* How many bits come before the first that differs from the sign. */
static MsWide flbit(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  uint64_t bits = s0 < 0 ? ~s0 : s0;
  return bits ? __builtin_clzll(bits) - (64 - (int)source_bits(alu)) : -1;
}

static MsWide all_lanes(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return -1;
}

static MsWide strict_wqm(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return ms_whole_quads(s1);
}

static MsWide first_lanes(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return ms_low_bits(s0 >> s1 & 0x7f);
}

/* S1 has a bit for each class: the two NaNs, then from -infinity up to +infinity. */
static MsWide cmp_class(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  int fraction_bits = source_bits(alu) == 16 ? 10 : source_bits(alu) == 32 ? 23 : 52;
  uint64_t size = s0 & ms_low_bits(source_bits(alu) - 1);
  uint64_t infinity = ms_low_bits(source_bits(alu) - 1) & ~ms_low_bits(fraction_bits);
  if (size > infinity)
    return s1 >> (size >> (fraction_bits - 1) & 1) & 1;
  int rank = size == infinity ? 3 : size >> fraction_bits ? 2 : size != 0;
  return s1 >> (size == s0 ? 6 + rank : 5 - rank) & 1;
}

const MsMeaning ms_bit_meanings[] = {
    /* Moves. */
    {"S_MOV_B32 V_MOV_B32 AV_MOV_B32_IMM_PSEUDO S_INVERSE_BALLOT_U32",
     MS_U32,
     {MS_U32},
     MS_BITWISE,
     move},
    {"V_ACCVGPR_READ_B32 V_ACCVGPR_WRITE_B32 V_ACCVGPR_MOV_B32",
     MS_U32,
     {MS_U32},
     MS_BITWISE,
     move},
    {"S_MOV_B64 S_MOV_B64_IMM_PSEUDO S_INVERSE_BALLOT_U64", MS_U64, {MS_U64}, MS_BITWISE, move},
    {"V_MOV_B64 V_MOV_B64_PSEUDO V_MOV_B64_DPP_PSEUDO AV_MOV_B64_IMM_PSEUDO",
     MS_U64,
     {MS_U64},
     MS_BITWISE,
     move},
    {"V_MOV_B16", MS_U16, {MS_X16}, MS_BITWISE, move},
    {"S_MOVK_I32 S_SEXT_I32_I16 V_CVT_I32_I16", MS_I32, {MS_I16}, MS_BITWISE, move},
    {"S_SEXT_I32_I8", MS_I32, {MS_I8}, MS_BITWISE, move},
    {"V_CVT_U32_U16", MS_U32, {MS_U16}, MS_BITWISE, move},
    {"V_PK_MOV_B32", MS_U32, {MS_U32, MS_U32}, MS_BITWISE | MS_PAIRED, move},
    {"V_PACK_B32_F16", MS_U16, {MS_X16, MS_X16}, MS_BITWISE | MS_PAIRED, move},
    {"S_PACK_LL_B32_B16", MS_U16, {MS_U16, MS_U16}, MS_BITWISE | MS_PAIRED, move},
    {"S_PACK_LH_B32_B16", MS_U16, {MS_U16, MS_U16 | MS_AT_BYTE_2}, MS_BITWISE | MS_PAIRED, move},
    {"S_PACK_HL_B32_B16", MS_U16, {MS_U16 | MS_AT_BYTE_2, MS_U16}, MS_BITWISE | MS_PAIRED, move},
    {"S_PACK_HH_B32_B16",
     MS_U16,
     {MS_U16 | MS_AT_BYTE_2, MS_U16 | MS_AT_BYTE_2},
     MS_BITWISE | MS_PAIRED,
     move},
    {"V_CVT_PK_U16_U32", MS_U16, {MS_U32, MS_U32}, MS_SATURATES | MS_PAIRED, move},
    {"V_CVT_PK_I16_I32", MS_I16, {MS_I32, MS_I32}, MS_SATURATES | MS_PAIRED, move},
    /* Choices. */
    {"V_CNDMASK_B16", MS_U16, {MS_X16, MS_X16, MS_CONDITION}, MS_BITWISE, cndmask},
    {"V_CNDMASK_B32", MS_U32, {MS_X32, MS_X32, MS_CONDITION}, MS_BITWISE, cndmask},
    {"V_CNDMASK_B64_PSEUDO", MS_U64, {MS_U64, MS_U64, MS_CONDITION}, MS_BITWISE, cndmask},
    {"S_CSELECT_B32", MS_U32, {MS_U32, MS_U32, MS_CONDITION}, MS_BITWISE, cselect},
    {"S_CSELECT_B64", MS_U64, {MS_U64, MS_U64, MS_CONDITION}, MS_BITWISE, cselect},
    {"S_CMOV_B32", MS_U32, {MS_U32, MS_DESTINATION, MS_CONDITION}, MS_BITWISE, cselect},
    {"S_CMOV_B64", MS_U64, {MS_U64, MS_DESTINATION, MS_CONDITION}, MS_BITWISE, cselect},
    {"S_CMOVK_I32", MS_I32, {MS_I16, MS_DESTINATION, MS_CONDITION}, MS_BITWISE, cselect},
    /* Logic. */
    {"S_NOT_B32 V_NOT_B32", MS_U32, {MS_U32}, MS_BITWISE | MS_SCC_NONZERO, bit_not},
    {"S_NOT_B64", MS_U64, {MS_U64}, MS_BITWISE | MS_SCC_NONZERO, bit_not},
    {"S_AND_B32 V_AND_B32", MS_U32, {MS_U32, MS_U32}, MS_BITWISE | MS_SCC_NONZERO, bit_and},
    {"S_AND_B64", MS_U64, {MS_U64, MS_U64}, MS_BITWISE | MS_SCC_NONZERO, bit_and},
    {"S_OR_B32 V_OR_B32", MS_U32, {MS_U32, MS_U32}, MS_BITWISE | MS_SCC_NONZERO, bit_or},
    {"S_OR_B64", MS_U64, {MS_U64, MS_U64}, MS_BITWISE | MS_SCC_NONZERO, bit_or},
    {"S_XOR_B32 V_XOR_B32", MS_U32, {MS_U32, MS_U32}, MS_BITWISE | MS_SCC_NONZERO, bit_xor},
    {"S_XOR_B64", MS_U64, {MS_U64, MS_U64}, MS_BITWISE | MS_SCC_NONZERO, bit_xor},
    {"S_NAND_B32", MS_U32, {MS_U32, MS_U32}, MS_BITWISE | MS_SCC_NONZERO, bit_nand},
    {"S_NAND_B64", MS_U64, {MS_U64, MS_U64}, MS_BITWISE | MS_SCC_NONZERO, bit_nand},
    {"S_NOR_B32", MS_U32, {MS_U32, MS_U32}, MS_BITWISE | MS_SCC_NONZERO, bit_nor},
    {"S_NOR_B64", MS_U64, {MS_U64, MS_U64}, MS_BITWISE | MS_SCC_NONZERO, bit_nor},
    {"S_XNOR_B32 V_XNOR_B32", MS_U32, {MS_U32, MS_U32}, MS_BITWISE | MS_SCC_NONZERO, bit_xnor},
    {"S_XNOR_B64", MS_U64, {MS_U64, MS_U64}, MS_BITWISE | MS_SCC_NONZERO, bit_xnor},
    {"S_ANDN2_B32", MS_U32, {MS_U32, MS_U32}, MS_BITWISE | MS_SCC_NONZERO, bit_andn2},
    {"S_ANDN2_B64", MS_U64, {MS_U64, MS_U64}, MS_BITWISE | MS_SCC_NONZERO, bit_andn2},
    {"S_ORN2_B32", MS_U32, {MS_U32, MS_U32}, MS_BITWISE | MS_SCC_NONZERO, bit_orn2},
    {"S_ORN2_B64", MS_U64, {MS_U64, MS_U64}, MS_BITWISE | MS_SCC_NONZERO, bit_orn2},
    {"V_NOT_B16", MS_U16, {MS_U16}, MS_BITWISE, bit_not},
    {"V_AND_B16", MS_U16, {MS_U16, MS_U16}, MS_BITWISE, bit_and},
    {"V_OR_B16", MS_U16, {MS_U16, MS_U16}, MS_BITWISE, bit_or},
    {"V_XOR_B16", MS_U16, {MS_U16, MS_U16}, MS_BITWISE, bit_xor},
    {"V_OR3_B32", MS_U32, {MS_U32, MS_U32, MS_U32}, MS_BITWISE, bit_or},
    {"V_XOR3_B32", MS_U32, {MS_U32, MS_U32, MS_U32}, MS_BITWISE, bit_xor},
    {"V_AND_OR_B32", MS_U32, {MS_U32, MS_U32, MS_U32}, MS_BITWISE, and_or},
    {"V_BFI_B32", MS_U32, {MS_U32, MS_U32, MS_U32}, MS_BITWISE, bfi},
    {"V_BITOP2_B32", MS_U32, {MS_U32, MS_U32, MS_U8}, MS_BITWISE, bitop2},
    {"V_BITOP3_B16", MS_U16, {MS_U16, MS_U16, MS_U16, MS_U8}, MS_BITWISE, bitop3},
    {"V_BITOP3_B32", MS_U32, {MS_U32, MS_U32, MS_U32, MS_U8}, MS_BITWISE, bitop3},
    /* EXEC. */
    {"S_AND_SAVEEXEC_B32",
     MS_U32,
     {MS_U32, MS_EXEC},
     MS_BITWISE | MS_SCC_NONZERO | MS_SAVES_EXEC,
     bit_and},
    {"S_AND_SAVEEXEC_B64",
     MS_U64,
     {MS_U64, MS_EXEC},
     MS_BITWISE | MS_SCC_NONZERO | MS_SAVES_EXEC,
     bit_and},
    {"S_OR_SAVEEXEC_B32",
     MS_U32,
     {MS_U32, MS_EXEC},
     MS_BITWISE | MS_SCC_NONZERO | MS_SAVES_EXEC,
     bit_or},
    {"S_OR_SAVEEXEC_B64",
     MS_U64,
     {MS_U64, MS_EXEC},
     MS_BITWISE | MS_SCC_NONZERO | MS_SAVES_EXEC,
     bit_or},
    {"S_XOR_SAVEEXEC_B32",
     MS_U32,
     {MS_U32, MS_EXEC},
     MS_BITWISE | MS_SCC_NONZERO | MS_SAVES_EXEC,
     bit_xor},
    {"S_XOR_SAVEEXEC_B64",
     MS_U64,
     {MS_U64, MS_EXEC},
     MS_BITWISE | MS_SCC_NONZERO | MS_SAVES_EXEC,
     bit_xor},
    {"S_NAND_SAVEEXEC_B32",
     MS_U32,
     {MS_U32, MS_EXEC},
     MS_BITWISE | MS_SCC_NONZERO | MS_SAVES_EXEC,
     bit_nand},
    {"S_NAND_SAVEEXEC_B64",
     MS_U64,
     {MS_U64, MS_EXEC},
     MS_BITWISE | MS_SCC_NONZERO | MS_SAVES_EXEC,
     bit_nand},
    {"S_NOR_SAVEEXEC_B32",
     MS_U32,
     {MS_U32, MS_EXEC},
     MS_BITWISE | MS_SCC_NONZERO | MS_SAVES_EXEC,
     bit_nor},
    {"S_NOR_SAVEEXEC_B64",
     MS_U64,
     {MS_U64, MS_EXEC},
     MS_BITWISE | MS_SCC_NONZERO | MS_SAVES_EXEC,
     bit_nor},
    {"S_XNOR_SAVEEXEC_B32",
     MS_U32,
     {MS_U32, MS_EXEC},
     MS_BITWISE | MS_SCC_NONZERO | MS_SAVES_EXEC,
     bit_xnor},
    {"S_XNOR_SAVEEXEC_B64",
     MS_U64,
     {MS_U64, MS_EXEC},
     MS_BITWISE | MS_SCC_NONZERO | MS_SAVES_EXEC,
     bit_xnor},
    {"S_ANDN1_SAVEEXEC_B32",
     MS_U32,
     {MS_U32, MS_EXEC},
     MS_BITWISE | MS_SCC_NONZERO | MS_SAVES_EXEC,
     bit_andn1},
    {"S_ANDN1_SAVEEXEC_B64",
     MS_U64,
     {MS_U64, MS_EXEC},
     MS_BITWISE | MS_SCC_NONZERO | MS_SAVES_EXEC,
     bit_andn1},
    {"S_ANDN2_SAVEEXEC_B32",
     MS_U32,
     {MS_U32, MS_EXEC},
     MS_BITWISE | MS_SCC_NONZERO | MS_SAVES_EXEC,
     bit_andn2},
    {"S_ANDN2_SAVEEXEC_B64",
     MS_U64,
     {MS_U64, MS_EXEC},
     MS_BITWISE | MS_SCC_NONZERO | MS_SAVES_EXEC,
     bit_andn2},
    {"S_ORN1_SAVEEXEC_B32",
     MS_U32,
     {MS_U32, MS_EXEC},
     MS_BITWISE | MS_SCC_NONZERO | MS_SAVES_EXEC,
     bit_orn1},
    {"S_ORN1_SAVEEXEC_B64",
     MS_U64,
     {MS_U64, MS_EXEC},
     MS_BITWISE | MS_SCC_NONZERO | MS_SAVES_EXEC,
     bit_orn1},
    {"S_ORN2_SAVEEXEC_B32",
     MS_U32,
     {MS_U32, MS_EXEC},
     MS_BITWISE | MS_SCC_NONZERO | MS_SAVES_EXEC,
     bit_orn2},
    {"S_ORN2_SAVEEXEC_B64",
     MS_U64,
     {MS_U64, MS_EXEC},
     MS_BITWISE | MS_SCC_NONZERO | MS_SAVES_EXEC,
     bit_orn2},
    {"S_ANDN1_WREXEC_B32",
     MS_U32,
     {MS_U32, MS_EXEC},
     MS_BITWISE | MS_SCC_NONZERO | MS_WRITES_EXEC,
     bit_andn1},
    {"S_ANDN1_WREXEC_B64",
     MS_U64,
     {MS_U64, MS_EXEC},
     MS_BITWISE | MS_SCC_NONZERO | MS_WRITES_EXEC,
     bit_andn1},
    {"S_ANDN2_WREXEC_B32",
     MS_U32,
     {MS_U32, MS_EXEC},
     MS_BITWISE | MS_SCC_NONZERO | MS_WRITES_EXEC,
     bit_andn2},
    {"S_ANDN2_WREXEC_B64",
     MS_U64,
     {MS_U64, MS_EXEC},
     MS_BITWISE | MS_SCC_NONZERO | MS_WRITES_EXEC,
     bit_andn2},
    {"S_WQM_B32", MS_U32, {MS_U32}, MS_BITWISE | MS_SCC_NONZERO, wqm},
    {"S_WQM_B64", MS_U64, {MS_U64}, MS_BITWISE | MS_SCC_NONZERO, wqm},
    {"S_QUADMASK_B32", MS_U32, {MS_U32}, MS_BITWISE | MS_SCC_NONZERO, quadmask},
    {"S_QUADMASK_B64", MS_U64, {MS_U64}, MS_BITWISE | MS_SCC_NONZERO, quadmask},
    {"ENTER_STRICT_WWM",
     MS_U64,
     {MS_U64, MS_EXEC},
     MS_BITWISE | MS_SCC_NONZERO | MS_SAVES_EXEC,
     bit_or},
    {"ENTER_STRICT_WQM",
     MS_U64,
     {MS_U64, MS_EXEC},
     MS_BITWISE | MS_SCC_NONZERO | MS_SAVES_EXEC,
     strict_wqm},
    {"EXIT_STRICT_WWM EXIT_STRICT_WQM", MS_U64, {MS_U64}, MS_BITWISE, move},
    {"SI_INIT_WHOLE_WAVE SI_WHOLE_WAVE_FUNC_SETUP", MS_U64, {MS_EXEC}, MS_SAVES_EXEC, all_lanes},
    {"SI_INIT_EXEC", MS_U64, {MS_U64}, MS_WRITES_EXEC, move},
    {"SI_INIT_EXEC_FROM_INPUT", MS_U64, {MS_U32, MS_N5}, MS_WRITES_EXEC, first_lanes},
    /* Shifts. A signed source makes a right shift arithmetic. */
    {"S_LSHL_B32 V_LSHL_B32",
     MS_U32,
     {MS_U32, MS_N5},
     MS_BITWISE | MS_SCALES | MS_SCC_NONZERO,
     lshl_or},
    {"S_LSHL_B64 V_LSHL_B64", MS_U64, {MS_U64, MS_N6}, MS_BITWISE | MS_SCC_NONZERO, lshl_or},
    {"S_LSHR_B32 V_LSHR_B32", MS_U32, {MS_U32, MS_N5}, MS_BITWISE | MS_SCC_NONZERO, shr},
    {"S_LSHR_B64 V_LSHR_B64", MS_U64, {MS_U64, MS_N6}, MS_BITWISE | MS_SCC_NONZERO, shr},
    {"S_ASHR_I32 V_ASHR_I32", MS_I32, {MS_I32, MS_N5}, MS_BITWISE | MS_SCC_NONZERO, shr},
    {"S_ASHR_I64 V_ASHR_I64", MS_I64, {MS_I64, MS_N6}, MS_BITWISE | MS_SCC_NONZERO, shr},
    {"V_LSHLREV_B16", MS_U16, {MS_N4, MS_U16}, MS_BITWISE, lshlrev},
    {"V_LSHLREV_B32", MS_U32, {MS_N5, MS_U32}, MS_BITWISE | MS_SCALES, lshlrev},
    {"V_LSHLREV_B64", MS_U64, {MS_N6, MS_U64}, MS_BITWISE, lshlrev},
    {"V_LSHRREV_B16", MS_U16, {MS_N4, MS_U16}, MS_BITWISE, shrrev},
    {"V_LSHRREV_B32", MS_U32, {MS_N5, MS_U32}, MS_BITWISE, shrrev},
    {"V_LSHRREV_B64", MS_U64, {MS_N6, MS_U64}, MS_BITWISE, shrrev},
    {"V_ASHRREV_I16", MS_I16, {MS_N4, MS_I16}, MS_BITWISE, shrrev},
    {"V_ASHRREV_I32", MS_I32, {MS_N5, MS_I32}, MS_BITWISE, shrrev},
    {"V_ASHRREV_I64", MS_I64, {MS_N6, MS_I64}, MS_BITWISE, shrrev},
    {"V_PK_LSHLREV_B16", MS_U16, {MS_N4, MS_U16}, MS_BITWISE | MS_PACKED, lshlrev},
    {"V_PK_LSHRREV_B16", MS_U16, {MS_N4, MS_U16}, MS_BITWISE | MS_PACKED, shrrev},
    {"V_PK_ASHRREV_I16", MS_I16, {MS_N4, MS_I16}, MS_BITWISE | MS_PACKED, shrrev},
    {"V_LSHL_OR_B32", MS_U32, {MS_U32, MS_N5, MS_U32}, MS_BITWISE, lshl_or},
    {"V_ALIGNBIT_B32", MS_U32, {MS_U32, MS_U32, MS_N5}, MS_BITWISE, alignbit},
    {"V_ALIGNBYTE_B32", MS_U32, {MS_U32, MS_U32, MS_N2}, MS_BITWISE, alignbyte},
    /* Fields and single bits. */
    {"V_BFE_U32", MS_U32, {MS_U32, MS_N5, MS_N5}, MS_BITWISE, v_bfe},
    {"V_BFE_I32", MS_I32, {MS_I32, MS_N5, MS_N5}, MS_BITWISE, v_bfe},
    {"S_BFE_U32", MS_U32, {MS_U32, MS_N32}, MS_BITWISE | MS_SCC_NONZERO, s_bfe},
    {"S_BFE_I32", MS_I32, {MS_I32, MS_N32}, MS_BITWISE | MS_SCC_NONZERO, s_bfe},
    {"S_BFE_U64", MS_U64, {MS_U64, MS_N32}, MS_BITWISE | MS_SCC_NONZERO, s_bfe},
    {"S_BFE_I64", MS_I64, {MS_I64, MS_N32}, MS_BITWISE | MS_SCC_NONZERO, s_bfe},
    {"S_BFM_B32 V_BFM_B32", MS_U32, {MS_N5, MS_N5}, 0, bfm},
    {"S_BFM_B64", MS_U64, {MS_N6, MS_N6}, 0, bfm},
    {"V_PERM_B32", MS_U32, {MS_U32, MS_U32, MS_N32}, MS_BITWISE, perm},
    {"S_BITSET0_B32", MS_U32, {MS_N5, MS_U32}, MS_BITWISE, bitset0},
    {"S_BITSET0_B64", MS_U64, {MS_N6, MS_U64}, MS_BITWISE, bitset0},
    {"S_BITSET1_B32", MS_U32, {MS_N5, MS_U32}, MS_BITWISE, bitset1},
    {"S_BITSET1_B64", MS_U64, {MS_N6, MS_U64}, MS_BITWISE, bitset1},
    {"S_BITCMP0_B32", MS_B1, {MS_U32, MS_N5}, MS_BITWISE, bitcmp0},
    {"S_BITCMP0_B64", MS_B1, {MS_U64, MS_N6}, MS_BITWISE, bitcmp0},
    {"S_BITCMP1_B32", MS_B1, {MS_U32, MS_N5}, MS_BITWISE, shr},
    {"S_BITCMP1_B64", MS_B1, {MS_U64, MS_N6}, MS_BITWISE, shr},
    {"S_BREV_B32 V_BFREV_B32", MS_U32, {MS_U32}, MS_BITWISE, brev},
    {"S_BREV_B64", MS_U64, {MS_U64}, MS_BITWISE, brev},
    {"S_BITREPLICATE_B64_B32", MS_U64, {MS_U32}, MS_BITWISE, bitreplicate},
    {"V_CMP_CLASS_F16", MS_B1, {MS_X16, MS_U16}, 0, cmp_class},
    {"V_CMP_CLASS_F32", MS_B1, {MS_X32, MS_U16}, 0, cmp_class},
    {"V_CMP_CLASS_F64", MS_B1, {MS_X64, MS_U16}, 0, cmp_class},
    {"V_CMPX_CLASS_F16", MS_B1, {MS_X16, MS_U16}, MS_WRITES_EXEC, cmp_class},
    {"V_CMPX_CLASS_F32", MS_B1, {MS_X32, MS_U16}, MS_WRITES_EXEC, cmp_class},
    {"V_CMPX_CLASS_F64", MS_B1, {MS_X64, MS_U16}, MS_WRITES_EXEC, cmp_class},
    /* Counts. */
    {"S_BCNT0_I32_B32", MS_U32, {MS_U32}, MS_SCC_NONZERO, bcnt0},
    {"S_BCNT0_I32_B64", MS_U32, {MS_U64}, MS_SCC_NONZERO, bcnt0},
    {"S_BCNT1_I32_B32", MS_U32, {MS_U32}, MS_SCC_NONZERO, bcnt1},
    {"S_BCNT1_I32_B64", MS_U32, {MS_U64}, MS_SCC_NONZERO, bcnt1},
    {"V_BCNT_U32_B32", MS_U32, {MS_U32, MS_U32}, 0, bcnt1},
    {"V_MBCNT_LO_U32_B32", MS_U32, {MS_U32, MS_U32}, MS_READS_LANE, mbcnt_lo},
    {"V_MBCNT_HI_U32_B32", MS_U32, {MS_U32, MS_U32}, MS_READS_LANE, mbcnt_hi},
    {"S_FF0_I32_B32", MS_I32, {MS_U32}, 0, ff0},
    {"S_FF0_I32_B64", MS_I32, {MS_U64}, 0, ff0},
    {"S_FF1_I32_B32 V_FFBL_B32", MS_I32, {MS_U32}, 0, ff1},
    {"S_FF1_I32_B64", MS_I32, {MS_U64}, 0, ff1},
    {"S_FLBIT_I32_B32 V_FFBH_U32", MS_I32, {MS_U32}, 0, flbit},
    {"S_FLBIT_I32_B64", MS_I32, {MS_U64}, 0, flbit},
    {"S_FLBIT_I32 V_FFBH_I32", MS_I32, {MS_I32}, 0, flbit},
    {"S_FLBIT_I32_I64", MS_I32, {MS_I64}, 0, flbit},
    /* Over the wave. */
    {"WAVE_REDUCE_AND_PSEUDO_B32", MS_U32, {MS_U32, MS_U32}, MS_BITWISE | MS_REDUCES, bit_and},
    {"WAVE_REDUCE_AND_PSEUDO_B64", MS_U64, {MS_U64, MS_U64}, MS_BITWISE | MS_REDUCES, bit_and},
    {"WAVE_REDUCE_OR_PSEUDO_B32", MS_U32, {MS_U32, MS_U32}, MS_BITWISE | MS_REDUCES, bit_or},
    {"WAVE_REDUCE_OR_PSEUDO_B64", MS_U64, {MS_U64, MS_U64}, MS_BITWISE | MS_REDUCES, bit_or},
    {"WAVE_REDUCE_XOR_PSEUDO_B32", MS_U32, {MS_U32, MS_U32}, MS_BITWISE | MS_REDUCES, bit_xor},
    {"WAVE_REDUCE_XOR_PSEUDO_B64", MS_U64, {MS_U64, MS_U64}, MS_BITWISE | MS_REDUCES, bit_xor},
    {NULL},
};
