/* Writes structs as YAML, by their tables of fields. */
#pragma once

#include "talk/ms-talk-schema.h"

#include <yaml.h>

/* Owns its emitter alone. */
typedef struct {
  yaml_emitter_t emitter;
  GHashTable *stages;          /* From an MsStage to its MsNamedStage. */
  const MsElementPaths *paths; /* Of the stage last named. */
  uint32_t n_lanes;
} MsFieldWriter;

/* These open and close the document's mapping. */
void ms_field_writer_begin(MsFieldWriter *writer, GString *out, GHashTable *stages);
void ms_field_writer_end(MsFieldWriter *writer);

void ms_write_scalar(MsFieldWriter *writer, const char *text);
void ms_write_open(MsFieldWriter *writer, yaml_node_type_t type, bool one_line);
void ms_write_close(MsFieldWriter *writer, yaml_node_type_t type);
/* Adds keys and values to the open mapping. */
void ms_write_fields(MsFieldWriter *writer, const MsField *fields, const void *record);
