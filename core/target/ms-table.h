/* The compiled form of the target table, private to this folder.
 *
 * The table is one block of memory with offsets in place of pointers. The built-in one therefore
 * needs no relocation and no set-up: only the pages that a run touches are ever read from disk. */
#pragma once

#include "target/ms-amdgpu.h"

#include <string.h>

enum {
  MS_TABLE_MAX_FEATURES = 1024,
  MS_TABLE_MAX_MODES = 16,
  MS_TABLE_MAX_FAMILIES = 32,
  MS_TABLE_N_BANKS = MS_BANK_TTMP + 1,
};

/* An offset from the start of the table. 0 is nothing. */
typedef uint32_t MsRef;

typedef struct {
  MsRef items;
  uint32_t count;
} MsList;

/* The first member of everything that has a name. */
typedef struct {
  MsRef name;
  uint32_t length;
} MsTableEntry;

/* Entries in their order, and an open-addressed hash table of them that is at most half full. */
typedef struct {
  MsList entries; /* MsRef */
  MsList buckets; /* MsRef; a power of two. */
} MsIndex;

typedef struct {
  uint64_t words[MS_TABLE_MAX_FEATURES / 64];
} MsFeatureSet;

typedef struct {
  MsRef classes; /* An MsRef for each hardware mode. */
  uint8_t name, kind, type;
  uint8_t tied_to; /* Plus one. */
  bool early_clobber;
} MsTableSlot;

/* What opcodes with the same operands and flags share. */
typedef struct {
  uint64_t formats; /* A bit for each MsAmdgpuFlag. */
  uint32_t flags;
  uint16_t n_defs, n_operands;
  MsList slots, implicit_defs, implicit_uses;
  uint8_t named[MS_N_OPNAMES]; /* The operand's index plus one. */
} MsTableForm;

struct MsOpcode {
  MsTableEntry entry;
  MsRef form;
  MsRef maps;        /* An MsRef for each MsAmdgpuMap. */
  uint32_t families; /* A bit for each family of processors that can encode it. */
};

typedef struct {
  MsTableEntry entry;
  MsPhysReg number;
  MsList units; /* uint16_t */
} MsTableRegister;

/* A register by its units, for finding subregisters. */
typedef struct {
  uint16_t first_unit, n_units;
  MsPhysReg reg;
} MsTableSpan;

struct MsRegClass {
  MsTableEntry entry;
  uint32_t bits;
  uint32_t banks;
  uint32_t n_members;
  uint32_t first_word;
  MsList members; /* uint64_t: a bit for each register, from 64 * first_word. */
};

struct MsSubreg {
  MsTableEntry entry;
  uint32_t offset, bits;
};

typedef struct {
  MsTableEntry entry;
  uint32_t number;
  MsFeatureSet closure; /* Itself and all that it implies. */
} MsFeature;

typedef struct {
  MsTableEntry entry;
  uint32_t number;
  uint32_t family;
  uint32_t wave32_mode, wave64_mode;
  MsFeatureSet features;
} MsProcessor;

typedef enum {
  MS_SYMBOL_HWREG,
  MS_SYMBOL_MESSAGE,
  MS_SYMBOL_OPERATION, /* Of a message; the value is that of both fields. */
} MsSymbolKind;

/* The assembler's name for a number. */
typedef struct {
  MsRef name;
  uint16_t kind, value;
  MsList processors; /* uint16_t: their numbers. */
} MsSymbol;

/* How assembly spells a register. */
typedef struct {
  MsTableEntry entry;
  MsPhysReg reg;
  uint32_t family;
} MsTableName;

/* What mnemonics with the same fields and roles share: see MsAsmForm. */
typedef struct {
  MsRef kinds, roles;
  uint32_t marks;
  uint32_t reach; /* MsAsmReach */
  MsList implicit_defs, implicit_uses;
} MsTableFields;

typedef struct {
  MsRef opcode, fields;
  MsRef next; /* Of the same mnemonic. */
} MsTableSpelling;

typedef struct {
  MsTableEntry entry;
  MsRef first; /* MsTableSpelling */
} MsTableMnemonic;

struct MsArch {
  MsTableEntry entry;
  MsRef triple;
  MsList prefixes; /* MsRef to text: how this back end's triples begin. */
  uint32_t n_units;
  MsList reserved_units, frame_units; /* uint16_t, ascending. */
  MsIndex opcodes, registers, classes, subregs, features, processors;
  MsIndex names, mnemonics, intel_mnemonics;
  MsRef pools; /* An MsPoolTable. */
  MsIndex pool_classes;
  MsList spans;   /* MsTableSpan, ascending. */
  MsList symbols; /* MsSymbol */
  struct {
    uint32_t first_unit, n_registers;
  } banks[MS_TABLE_N_BANKS];
};

typedef struct {
  MsRef version;
  MsRef amdgpu;
  MsIndex arches; /* The generic one is first. */
} MsTableHeader;

/* The table in use. Only ms_arch_load_table changes it. */
extern const uint8_t *ms_table;

static inline const void *ms_table_at(MsRef ref) {
  return ref ? ms_table + ref : NULL;
}

static inline const MsTableHeader *ms_table_header(void) {
  return (const void *)ms_table;
}

static inline const MsTableForm *ms_table_form(const MsOpcode *opcode) {
  return (const void *)(ms_table + opcode->form);
}

static inline uint32_t ms_table_hash(const char *name, size_t length) {
  const uint64_t multiplier = 0x9e3779b97f4a7c15;
  uint64_t hash = length;
  for (; length >= sizeof hash; name += sizeof hash, length -= sizeof hash) {
    uint64_t word;
    memcpy(&word, name, sizeof word);
    hash = (hash ^ word) * multiplier;
    hash ^= hash >> 32;
  }
  for (size_t i = 0; i < length; i++)
    hash = (hash << 8 | hash >> 56) ^ (uint8_t)name[i];
  return (uint32_t)(hash * multiplier >> 32);
}

static inline int ms_table_compare_spans(const void *a, const void *b) {
  const MsTableSpan *x = a, *y = b;
  return x->first_unit != y->first_unit ? x->first_unit - y->first_unit : x->n_units - y->n_units;
}

static inline bool ms_feature_set_has(const MsFeatureSet *set, uint32_t feature) {
  return set->words[feature / 64] >> feature % 64 & 1;
}

static inline void ms_feature_set_add(MsFeatureSet *set, const MsFeatureSet *other) {
  for (size_t i = 0; i < G_N_ELEMENTS(set->words); i++)
    set->words[i] |= other->words[i];
}

/* NULL if there is none. */
const void *ms_index_find(const MsIndex *index, const char *name, size_t length);
const void *ms_index_nth(const MsIndex *index, size_t n);

/* Compiles the text of a table, which a NUL follows. `file` names it in errors. */
GBytes *ms_table_compile(const char *file, GBytes *text, GError **error);
/* How the text spells each MsOpName. */
extern const char *const ms_table_opnames[MS_N_OPNAMES + 1];
