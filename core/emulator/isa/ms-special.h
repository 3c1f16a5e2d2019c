/* The instructions whose meaning is not a function of one lane's sources. Each kind has a table in
 * a file of its own. */
#pragma once

#include "emulator/ms-wave.h"

typedef struct {
  const char *names; /* As in MsMeaning. */
  MsActionKind kind;
  uint8_t n_operands; /* The least number of explicit ones. */
  /* Either may be NULL. `decode` returns false if the operands do not fit. */
  bool (*decode)(MsDecoder *decoder, MsAction *action);
  void (*execute)(MsWave *wave, const MsAction *action);
} MsSpecial;

extern const MsSpecial ms_move_specials[], ms_control_specials[], ms_lane_specials[],
    ms_indirect_specials[], ms_mode_specials[];

/* Takes the explicit operands as they stand: definitions are results, and the rest sources. */
bool ms_decode_operands(MsDecoder *decoder, MsAction *action);
void ms_decoder_add_move(MsDecoder *decoder, MsAction *action, MsLocation to, MsLocation from);

void ms_execute_move(MsWave *wave, const MsAction *action);
void ms_execute_rejoin(MsWave *wave, const MsAction *action);
