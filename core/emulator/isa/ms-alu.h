/* An ALU instruction, decoded: one operation, or two for a packed or a dual-issue one. */
#pragma once

#include "emulator/isa/ms-meaning.h"
#include "emulator/ms-wave.h"

/* What becomes of the bits of a 32-bit destination that a narrower result does not fill. The first
 * three are SDWA's dst_unused. */
typedef enum {
  MS_REST_ZERO,
  MS_REST_SIGN,
  MS_REST_KEPT, /* They come from a source. */
  /* Hardware keeps them, but LLVM takes the whole register for written: they are undefined. */
  MS_REST_STALE,
  MS_REST_UNRELIABLE, /* They are zero, but a pass may pick a form that keeps them. */
} MsRest;

/* MODE's encoding. */
typedef enum {
  MS_ROUND_NEAREST,
  MS_ROUND_UP,
  MS_ROUND_DOWN,
  MS_ROUND_TO_ZERO,
  MS_ROUND_BY_MODE,
} MsAluRounding;

typedef struct {
  const MsMeaning *meaning;
  uint8_t first_source, n_sources; /* Among the action's. */
  MsNumberType types[MS_MAX_SOURCES];
  MsLocation to;
  uint8_t shift, bits; /* Where in `to` the result goes; 0 bits is all of it. */
  uint8_t kept;        /* The source for MS_REST_KEPT. */
  MsRest rest;
  MsAluRounding rounding;
  uint8_t omod;
  bool clamp;
} MsOperation;

/* The `detail` of MS_DO_SCALAR and MS_DO_VECTOR. */
typedef struct {
  uint8_t n_operations;
  uint8_t first_flag; /* The action's results from this one on get the second result. */
  bool has_mode_bits; /* Whether MODE has IEEE and DX10_CLAMP, as it does up to gfx11. */
  MsOperation operations[];
} MsAluInstr;

/* Returns false if the operands do not fit the meanings. `second` is NULL but for V_DUAL. */
bool ms_alu_decode(MsDecoder *decoder, MsAction *action, const MsMeaning *first,
                   const MsMeaning *second);
void ms_alu_execute(MsWave *wave, const MsAction *action);

typedef struct {
  uint32_t mode; /* The register. */
  bool ieee, clamps_nan;
} MsAluMode;

/* Each computes `results` in `lanes`, from MS_MAX_SOURCES rows of sources that are cut to their
 * width. They return the carry or the meaning's own flag, with a bit for each of those lanes. */
MsValue ms_alu_evaluate_integer(const MsOperation *operation, uint64_t lanes,
                                const MsValue *const *sources, MsValue *results);
MsValue ms_alu_evaluate_real(const MsOperation *operation, MsAluMode mode, uint64_t lanes,
                             const MsValue *const *sources, MsValue *results);
/* Whether 32-bit arithmetic, read as signed, may overflow in one of `lanes`. */
bool ms_alu_may_overflow(const MsOperation *operation, uint64_t lanes,
                         const MsValue *const *sources);
