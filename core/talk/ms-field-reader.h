/* Reads YAML into structs, by their tables of fields. What it reads goes into the reader's arena.
 */
#pragma once

#include "talk/ms-talk-schema.h"

#include <yaml.h>

/* Owns its document alone. */
typedef struct {
  const char *file;
  GBytes *text;
  yaml_document_t document;
  MsArena *arena;
  GHashTable *stages;        /* From an id to its MsNamedStage. */
  const MsNamedStage *named; /* The stage last named, or NULL. */
  uint32_t n_lanes;
  GError **error;
} MsFieldReader;

/* Parses the text, and gives the mapping at its root. NULL on an error. Clear the reader either
 * way. */
yaml_node_t *ms_field_reader_load(MsFieldReader *reader);
void ms_field_reader_clear(MsFieldReader *reader);

/* Sets an error at a line and column of the file, both from 0, and returns false. */
bool ms_read_fail(MsFieldReader *reader, yaml_mark_t mark, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* NULL if the mapping has no such key. */
yaml_node_t *ms_read_member(MsFieldReader *reader, const yaml_node_t *mapping, const char *key);
/* Checks that `node` is a mapping with no key twice, and none but those of the two tables. `more`
 * may be NULL. An unknown key is an error, because saving again would drop it. */
bool ms_read_check_keys(MsFieldReader *reader, const yaml_node_t *node, const MsField *fields,
                        const MsField *more);
/* `record` must be cleared. */
bool ms_read_fields(MsFieldReader *reader, const yaml_node_t *mapping, const MsField *fields,
                    void *record);
/* Calls `read` on each item of the list under `key`, if there is one. */
bool ms_read_each(MsFieldReader *reader, const yaml_node_t *mapping, const char *key,
                  bool (*read)(const yaml_node_t *item, void *data), void *data);
