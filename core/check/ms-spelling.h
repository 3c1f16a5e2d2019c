/* How findings and the lane view write values and registers. Private to this folder. */
#pragma once

#include "emulator/memory/ms-word-table.h"
#include "emulator/ms-storage.h"

typedef struct {
  char text[24];
} MsNumberText;

/* A small number in decimal, any other in hexadecimal. */
MsNumberText ms_number_text(uint64_t bits);
/* As MIR would name it, or that word of it if it has words: "%3.sub1", "$vgpr5", "$vcc". */
char *ms_location_name(const MsStorage *storage, const MsLocation *location, uint32_t word);
/* "LDS at 0x40". The caller frees it. */
char *ms_place_name(MsSpace space, uint64_t address);
/* Where a register operand's subregister starts, in words of 32 bits. */
uint32_t ms_operand_first_word(const MsOperand *operand);
