/* Where each definition of a module of LLVM IR stands in its text, and which refer to which. It
 * knows brackets, strings and names, and nothing of the grammar.
 *
 * A map is immutable, and points into its text, which it keeps. */
#pragma once

#include "mir/body/ms-scanner.h"

typedef enum {
  MS_ENTITY_SETTING, /* A type, a triple, attributes, named metadata: all that has no place below.
                      */
  MS_ENTITY_FUNCTION,
  MS_ENTITY_DECLARATION,
  MS_ENTITY_VARIABLE, /* Or an alias. */
  MS_ENTITY_METADATA, /* A numbered node. */
} MsEntityKind;

typedef struct MsEntity MsEntity;
struct MsEntity {
  MsEntityKind kind;
  uint32_t index;
  MsSlice text;
  MsSlice name;     /* As it is spelt, without its sigil and quotes. */
  const char *body; /* A function's opening brace. */
  GPtrArray *users; /* The functions and variables that name it; NULL if there are none. */
  bool has_label_taken;
  bool calls_indirectly;
};

typedef struct {
  GBytes *text;
  GArray *entities;    /* Of MsEntity, in the order of the text. */
  GHashTable *globals; /* By their `name`. */
  GHashTable *nodes;   /* By their number. */
} MsModuleMap;

/* NULL if the text has what a part of it could not keep, such as a function without a name, or if
 * its brackets do not match. A NUL must follow `text`. */
MsModuleMap *ms_module_map_new(GBytes *text);
void ms_module_map_free(MsModuleMap *map);

static inline const MsEntity *ms_module_map_entity(const MsModuleMap *map, size_t index) {
  return &g_array_index(map->entities, MsEntity, index);
}

/* Takes text off `rest` up to the next global or numbered node that it names, and gives that. */
const MsEntity *ms_module_map_next_use(const MsModuleMap *map, MsSlice *rest);
/* To free. NULL if the module states none. */
char *ms_module_map_triple(const MsModuleMap *map);
/* The name as llc prints it, to free. */
char *ms_entity_symbol(const MsEntity *entity);
/* Whether the word stands among those that say what kind of global it is. */
bool ms_entity_is(const MsEntity *entity, const char *word);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsModuleMap, ms_module_map_free)
