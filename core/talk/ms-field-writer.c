#include "talk/ms-field-writer.h"

#include <string.h>

static int append_output(void *out, unsigned char *data, size_t length) {
  g_string_append_len(out, (const char *)data, (gssize)length);
  return 1;
}

/* The output is memory and the text is valid, so the emitter cannot fail. */
static void emit(MsFieldWriter *writer, yaml_event_t *event) {
  if (!yaml_emitter_emit(&writer->emitter, event))
    g_error("%s", writer->emitter.problem);
}

void ms_write_open(MsFieldWriter *writer, yaml_node_type_t type, bool one_line) {
  yaml_event_t event;
  if (type == YAML_MAPPING_NODE)
    yaml_mapping_start_event_initialize(
        &event, NULL, NULL, true, one_line ? YAML_FLOW_MAPPING_STYLE : YAML_BLOCK_MAPPING_STYLE);
  else
    yaml_sequence_start_event_initialize(
        &event, NULL, NULL, true, one_line ? YAML_FLOW_SEQUENCE_STYLE : YAML_BLOCK_SEQUENCE_STYLE);
  emit(writer, &event);
}

void ms_write_close(MsFieldWriter *writer, yaml_node_type_t type) {
  yaml_event_t event;
  if (type == YAML_MAPPING_NODE)
    yaml_mapping_end_event_initialize(&event);
  else
    yaml_sequence_end_event_initialize(&event);
  emit(writer, &event);
}

void ms_write_scalar(MsFieldWriter *writer, const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  yaml_event_t event;
  yaml_scalar_event_initialize(
      &event, NULL, NULL, (yaml_char_t *)valid, (int)strlen(valid), true, true,
      strchr(valid, '\n') ? YAML_LITERAL_SCALAR_STYLE : YAML_ANY_SCALAR_STYLE);
  emit(writer, &event);
}

void ms_field_writer_begin(MsFieldWriter *writer, GString *out, GHashTable *stages) {
  *writer = (MsFieldWriter){.stages = stages};
  yaml_emitter_initialize(&writer->emitter);
  yaml_emitter_set_output(&writer->emitter, append_output, out);
  yaml_emitter_set_unicode(&writer->emitter, true);
  yaml_emitter_set_width(&writer->emitter, 100);
  yaml_event_t event;
  yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING);
  emit(writer, &event);
  yaml_document_start_event_initialize(&event, NULL, NULL, NULL, true);
  emit(writer, &event);
  ms_write_open(writer, YAML_MAPPING_NODE, false);
}

void ms_field_writer_end(MsFieldWriter *writer) {
  yaml_event_t event;
  ms_write_close(writer, YAML_MAPPING_NODE);
  yaml_document_end_event_initialize(&event, false);
  emit(writer, &event);
  yaml_stream_end_event_initialize(&event);
  emit(writer, &event);
  yaml_emitter_delete(&writer->emitter);
}

static char *spell_real(double value) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  return g_strdup(g_ascii_formatd(text, sizeof text, "%.7g", value));
}

static char *spell_number(int64_t value, int64_t unwritten) {
  return value == unwritten ? NULL : g_strdup_printf("%" G_GINT64_FORMAT, value);
}

static char *spell_picture(GBytes *picture) {
  enum {
    BYTES_PER_LINE = 57
  };
  if (!picture)
    return NULL;
  size_t length = 0;
  const guchar *bytes = g_bytes_get_data(picture, &length);
  GString *text = g_string_new(NULL);
  for (size_t at = 0; at < length; at += BYTES_PER_LINE) {
    g_autofree char *line = g_base64_encode(bytes + at, MIN(length - at, BYTES_PER_LINE));
    g_string_append_c(g_string_append(text, line), '\n');
  }
  return g_string_free(text, FALSE);
}

static char *spell_stage(MsFieldWriter *writer, const MsStage *stage) {
  if (!stage)
    return NULL;
  const MsNamedStage *named = g_hash_table_lookup(writer->stages, stage);
  writer->paths = named->paths;
  return g_strdup(named->id);
}

/* NULL for a default, and for an element that the stage does not have. */
static char *spell(MsFieldWriter *writer, const MsField *field, const void *value) {
  switch (field->type) {
  case MS_FIELD_TEXT:
    return g_strdup(*(const char *const *)value);
  case MS_FIELD_PICTURE:
    return spell_picture(*(GBytes *const *)value);
  case MS_FIELD_FLAG:
    return *(const bool *)value ? g_strdup("true") : NULL;
  case MS_FIELD_WORD:
    return *(const unsigned *)value ? g_strdup(field->words[*(const unsigned *)value]) : NULL;
  case MS_FIELD_BYTE:
    return spell_number(*(const uint8_t *)value, 0);
  case MS_FIELD_INDEX:
    return spell_number(*(const uint32_t *)value, 0);
  case MS_FIELD_MASK:
    return *(const uint64_t *)value
               ? g_strdup_printf("0x%" G_GINT64_MODIFIER "x", *(const uint64_t *)value)
               : NULL;
  case MS_FIELD_INTEGER:
    return spell_number(*(const int64_t *)value, 0);
  case MS_FIELD_FLOAT:
    return spell_real(*(const float *)value);
  case MS_FIELD_DOUBLE:
    return spell_real(*(const double *)value);
  case MS_FIELD_STEP:
    return spell_number((int64_t) * (const uint32_t *)value + 1, (int64_t)MS_NO_STEP + 1);
  case MS_FIELD_LANE_COUNT:
    return spell_number(writer->n_lanes = *(const uint32_t *)value, -1);
  case MS_FIELD_LANE:
    return spell_number(*(const int8_t *)value, -1);
  case MS_FIELD_STAGE:
    return spell_stage(writer, *(MsStage *const *)value);
  case MS_FIELD_BLOCK:
    return ms_element_paths_spell(writer->paths, ms_element_block(*(const MsBlockId *)value));
  case MS_FIELD_INSTR:
    return ms_element_paths_spell(writer->paths,
                                  ms_element_instr(MS_NO_ID, *(const MsInstrId *)value));
  case MS_FIELD_REG:
    return ms_element_paths_spell_reg(writer->paths, *(const MsReg *)value);
  case MS_FIELD_ELEMENT:
    return ms_element_paths_spell(writer->paths, *(const MsElement *)value);
  default:
    g_assert_not_reached();
  }
}

static void write_item(MsFieldWriter *writer, const MsField *field, const void *item) {
  if (ms_fields_are_bare(field->fields)) {
    g_autofree char *text = spell(writer, field->fields, item);
    if (text)
      ms_write_scalar(writer, text);
    return;
  }
  ms_write_open(writer, YAML_MAPPING_NODE, field->one_line);
  ms_write_fields(writer, field->fields, item);
  ms_write_close(writer, YAML_MAPPING_NODE);
}

static void write_list(MsFieldWriter *writer, const MsField *field, const void *items,
                       uint32_t count) {
  if (count == 0)
    return;
  ms_write_scalar(writer, field->key);
  ms_write_open(writer, YAML_SEQUENCE_NODE, ms_fields_are_bare(field->fields));
  for (uint32_t i = 0; i < count; i++)
    write_item(writer, field, ms_field_in(items, i * field->size));
  ms_write_close(writer, YAML_SEQUENCE_NODE);
}

static void write_field(MsFieldWriter *writer, const MsField *field, const void *record) {
  const void *value = ms_field_in(record, field->offset);
  if (field->type == MS_FIELD_INLINE) {
    ms_write_fields(writer, field->fields, value);
  } else if (field->type == MS_FIELD_LIST || field->type == MS_FIELD_LANES) {
    const uint32_t *count =
        field->type == MS_FIELD_LIST ? ms_field_in(record, field->count_offset) : &writer->n_lanes;
    write_list(writer, field, *(const void *const *)value, *count);
  } else if (field->fields) {
    const void *item = field->type == MS_FIELD_POINTER ? *(const void *const *)value : value;
    if (!item)
      return;
    ms_write_scalar(writer, field->key);
    write_item(writer, field, item);
  } else {
    g_autofree char *text = spell(writer, field, value);
    if (!text)
      return;
    ms_write_scalar(writer, field->key);
    ms_write_scalar(writer, text);
  }
}

void ms_write_fields(MsFieldWriter *writer, const MsField *fields, const void *record) {
  for (; fields->key; fields++)
    if (!fields->applies || fields->applies(record))
      write_field(writer, fields, record);
}
