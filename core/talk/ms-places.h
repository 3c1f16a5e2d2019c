/* Names for the spots of a stage that depend on its text alone, and so outlive its identities.
 *
 *     bb.2            a block of the input     bb.2'       a block of the result
 *     bb.2:3          its third instruction    bb.2:3:1    that instruction's first operand
 *     bb.0 -> bb.2    an edge                  new:2       the second instruction that the pass
 * made, if it also removed it */
#pragma once

#include "scene/ms-spot.h"
#include "timeline/ms-stage.h"

typedef struct MsPlaces MsPlaces;

/* Keeps the stage alive. */
MsPlaces *ms_places_new(MsStage *stage);
void ms_places_free(MsPlaces *places);

/* NULL if the stage does not have the spot. The caller frees it. */
char *ms_places_spell(const MsPlaces *places, MsSpot spot);
/* No spot if the stage has nothing of that name. */
MsSpot ms_places_read(const MsPlaces *places, const char *text);
/* Some form of the instruction, or NULL if the stage never has it. */
const MsInstr *ms_places_instr(const MsPlaces *places, MsInstrId id);

/* The same for a register: "%5", "$vgpr0". */
char *ms_places_spell_reg(const MsPlaces *places, MsReg reg);
MsReg ms_places_read_reg(const MsPlaces *places, const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsPlaces, ms_places_free)
