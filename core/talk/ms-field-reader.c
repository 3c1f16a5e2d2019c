#include "talk/ms-field-reader.h"

#include "base/ms-limits.h"
#include "mir/file/ms-yaml-rewrite.h"
#include "view/slide/ms-picture.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum {
  MOST_LANES = 64
};
#define FARTHEST 1e8 /* No graph is this many pixels across. */

bool ms_read_fail(MsFieldReader *reader, yaml_mark_t mark, const char *format, ...) {
  va_list args;
  va_start(args, format);
  g_autofree char *message = g_strdup_vprintf(format, args);
  va_end(args);

  MsSlice text = {NULL, 0};
  text.start = g_bytes_get_data(reader->text, &text.length);
  MsSlice rest = text;
  MsSlice line = {text.start, 0};
  for (size_t n = 0; n <= mark.line && ms_slice_next_line(&rest, &line);)
    n++;
  const char *at = line.start;
  for (size_t n = 0; n < mark.column && at < ms_slice_end(line); n++)
    at = g_utf8_next_char(at);
  ms_error_set_at(reader->error, MS_ERROR_SYNTAX, reader->file, text.start, text.length, at, "%s",
                  message);
  return false;
}

static void start_parser(MsFieldReader *reader, yaml_parser_t *parser) {
  size_t length = 0;
  const unsigned char *text = g_bytes_get_data(reader->text, &length);
  yaml_parser_initialize(parser);
  yaml_parser_set_input_string(parser, text, length);
}

/* Of a character that YAML forbids, libyaml gives the offset and no line. */
static bool fail_as_parser_did(MsFieldReader *reader, const yaml_parser_t *parser) {
  g_autofree char *message = g_strdup_printf(_("this is not valid YAML: %s"), parser->problem);
  if (parser->error != YAML_READER_ERROR)
    return ms_read_fail(reader, parser->problem_mark, "%s", message);
  size_t length = 0;
  const char *text = g_bytes_get_data(reader->text, &length);
  ms_error_set_at(reader->error, MS_ERROR_SYNTAX, reader->file, text, length,
                  text + MIN(parser->problem_offset, length), "%s", message);
  return false;
}

typedef struct {
  int depth;
  int n_values;
  int n_documents;
} Outline;

static bool has_anchor(const yaml_event_t *event) {
  return event->type == YAML_ALIAS_EVENT ||
         (event->type == YAML_SCALAR_EVENT && event->data.scalar.anchor) ||
         (event->type == YAML_SEQUENCE_START_EVENT && event->data.sequence_start.anchor) ||
         (event->type == YAML_MAPPING_START_EVENT && event->data.mapping_start.anchor);
}

static bool check_event(MsFieldReader *reader, const yaml_event_t *event, Outline *outline) {
  int change = ms_yaml_depth_change(event);
  outline->depth += change;
  outline->n_values += change > 0 || event->type == YAML_SCALAR_EVENT;
  outline->n_documents += event->type == YAML_DOCUMENT_START_EVENT;
  if (has_anchor(event))
    return ms_read_fail(reader, event->start_mark, _("a talk cannot have YAML aliases or anchors"));
  /* Saving again would drop it. */
  if (outline->n_documents > 1)
    return ms_read_fail(reader, event->start_mark,
                        _("a talk is one YAML document, and a second starts here"));
  if (outline->n_values > MS_MAX_TALK_VALUES)
    return ms_read_fail(reader, event->start_mark,
                        _("the talk has more values than the limit of %d"), MS_MAX_TALK_VALUES);
  return outline->depth <= MS_MAX_NESTING ||
         ms_read_fail(reader, event->start_mark, _("brackets are nested past the limit of %d"),
                      MS_MAX_NESTING);
}

/* libyaml compares each of these with all the others, before it gives its first event. */
static bool check_no_tag_directive(MsFieldReader *reader) {
  size_t length = 0;
  const char *text = g_bytes_get_data(reader->text, &length);
  const char *found = strstr(text, "\n%TAG");
  if (found)
    ms_error_set_at(reader->error, MS_ERROR_SYNTAX, reader->file, text, length, found + 1,
                    _("a talk cannot have YAML tag directives"));
  return !found;
}

/* These would make a small file a long job, so they are refused before loading. */
static bool check_outline(MsFieldReader *reader) {
  yaml_parser_t parser;
  start_parser(reader, &parser);
  bool fine = check_no_tag_directive(reader);
  Outline outline = {0};
  for (bool more = true; fine && more;) {
    yaml_event_t event;
    fine = yaml_parser_parse(&parser, &event) ? check_event(reader, &event, &outline)
                                              : fail_as_parser_did(reader, &parser);
    more = event.type != YAML_STREAM_END_EVENT;
    yaml_event_delete(&event);
  }
  yaml_parser_delete(&parser);
  return fine;
}

yaml_node_t *ms_field_reader_load(MsFieldReader *reader) {
  if (!check_outline(reader))
    return NULL;
  yaml_parser_t parser;
  start_parser(reader, &parser);
  yaml_node_t *root = yaml_parser_load(&parser, &reader->document)
                          ? yaml_document_get_root_node(&reader->document)
                          : NULL;
  yaml_parser_delete(&parser);
  if (root && root->type == YAML_MAPPING_NODE)
    return root;
  ms_read_fail(reader, (yaml_mark_t){0},
               _("this is not a Mirscope talk, which starts with “mirscope:”"));
  return NULL;
}

void ms_field_reader_clear(MsFieldReader *reader) {
  yaml_document_delete(&reader->document);
}

static yaml_node_t *node_at(MsFieldReader *reader, int index) {
  return yaml_document_get_node(&reader->document, index);
}

static const char *text_of(const yaml_node_t *node) {
  return node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : "";
}

yaml_node_t *ms_read_member(MsFieldReader *reader, const yaml_node_t *mapping, const char *key) {
  for (const yaml_node_pair_t *pair = mapping->data.mapping.pairs.start;
       pair < mapping->data.mapping.pairs.top; pair++)
    if (g_str_equal(text_of(node_at(reader, pair->key)), key))
      return node_at(reader, pair->value);
  return NULL;
}

static bool has_key(const MsField *fields, const char *key) {
  for (; fields && fields->key; fields++)
    if (fields->type == MS_FIELD_INLINE ? has_key(fields->fields, key)
                                        : g_str_equal(fields->key, key))
      return true;
  return false;
}

bool ms_read_check_keys(MsFieldReader *reader, const yaml_node_t *node, const MsField *fields,
                        const MsField *more) {
  if (node->type != YAML_MAPPING_NODE)
    return ms_read_fail(reader, node->start_mark, _("expected keys with values"));
  for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start;
       pair < node->data.mapping.pairs.top; pair++) {
    const yaml_node_t *key = node_at(reader, pair->key);
    if (!has_key(fields, text_of(key)) && !has_key(more, text_of(key)))
      return ms_read_fail(reader, key->start_mark, _("there is no key “%s” here"), text_of(key));
    if (ms_read_member(reader, node, text_of(key)) != node_at(reader, pair->value))
      return ms_read_fail(reader, key->start_mark, _("“%s” is given twice"), text_of(key));
  }
  return true;
}

static bool read_word(MsFieldReader *reader, const yaml_node_t *node, const char *const *words,
                      unsigned *value) {
  for (*value = 0; words[*value]; ++*value)
    if (g_ascii_strcasecmp(words[*value], text_of(node)) == 0)
      return true;
  g_autofree char *known = g_strjoinv(", ", (char **)words);
  return ms_read_fail(reader, node->start_mark, _("expected one of: %s"), known);
}

static bool read_integer(MsFieldReader *reader, const MsField *field, const yaml_node_t *node,
                         void *value) {
  const guint64 most[] = {
      [MS_FIELD_BYTE] = UINT8_MAX,        [MS_FIELD_INDEX] = UINT32_MAX,
      [MS_FIELD_MASK] = UINT64_MAX,       [MS_FIELD_STEP] = INT32_MAX,
      [MS_FIELD_LANE_COUNT] = MOST_LANES, [MS_FIELD_LANE] = reader->n_lanes - 1};
  guint64 least = field->type == MS_FIELD_STEP || field->type == MS_FIELD_LANE_COUNT;
  bool hex = g_str_has_prefix(text_of(node), "0x");
  guint64 number = 0;
  g_autoptr(GError) error = NULL;
  if (!g_ascii_string_to_unsigned(text_of(node) + (hex ? 2 : 0), hex ? 16 : 10, least,
                                  most[field->type], &number, &error))
    return ms_read_fail(reader, node->start_mark, "%s", error->message);
  if (field->type == MS_FIELD_BYTE || field->type == MS_FIELD_LANE)
    *(uint8_t *)value = (uint8_t)number;
  else if (field->type == MS_FIELD_MASK)
    *(uint64_t *)value = number;
  else
    *(uint32_t *)value = (uint32_t)number - (field->type == MS_FIELD_STEP);
  if (field->type == MS_FIELD_LANE_COUNT)
    reader->n_lanes = (uint32_t)number;
  return true;
}

static bool read_real(MsFieldReader *reader, const MsField *field, const yaml_node_t *node,
                      void *value) {
  char *end = NULL;
  double number = g_ascii_strtod(text_of(node), &end);
  if (*end || end == text_of(node) || !(fabs(number) <= FARTHEST))
    return ms_read_fail(reader, node->start_mark, _("expected a number"));
  if (field->type == MS_FIELD_FLOAT)
    *(float *)value = (float)number;
  else
    *(double *)value = number;
  return true;
}

static bool read_stage(MsFieldReader *reader, const yaml_node_t *node, MsStage **stage) {
  const MsNamedStage *named = g_hash_table_lookup(reader->stages, text_of(node));
  if (!named)
    return ms_read_fail(reader, node->start_mark, _("no stage has the id “%s”"), text_of(node));
  reader->named = named;
  *stage = named->stage;
  return true;
}

static void set_default(const MsField *field, void *value) {
  if (field->type == MS_FIELD_STEP || field->type == MS_FIELD_BLOCK ||
      field->type == MS_FIELD_INSTR)
    *(uint32_t *)value = UINT32_MAX;
  else if (field->type == MS_FIELD_LANE)
    *(int8_t *)value = -1;
}

/* What a pass made and removed again is not in its results, and another release may not make it. A
 * mark on that goes, and a note moves to the entry. */
static bool forgive(const MsNamedStage *named, const MsField *field, const char *place,
                    void *value) {
  const MsFunction *before = named->stage->before;
  if (!named->is_kept || before->n_blocks == 0 ||
      !(field->type == MS_FIELD_REG || g_str_has_prefix(place, "new:")))
    return false;
  if (field->type == MS_FIELD_ELEMENT)
    *(MsElement *)value = ms_element_block(before->blocks[0]->id);
  set_default(field, value);
  return true;
}

static bool read_element_path(MsFieldReader *reader, const MsField *field, const yaml_node_t *node,
                              void *value) {
  if (!reader->named)
    return ms_read_fail(reader, node->start_mark, _("“%s” is missing"), "stage");
  MsElement element = ms_element_paths_read(reader->named->paths, text_of(node));
  MsReg reg = ms_element_paths_read_reg(reader->named->paths, text_of(node));
  if (field->type == MS_FIELD_ELEMENT && element.kind != MS_ELEMENT_NONE)
    *(MsElement *)value = element;
  else if (field->type == MS_FIELD_BLOCK && element.kind == MS_ELEMENT_BLOCK)
    *(MsBlockId *)value = element.block;
  else if (field->type == MS_FIELD_INSTR && element.kind == MS_ELEMENT_INSTR)
    *(MsInstrId *)value = element.instr;
  else if (field->type == MS_FIELD_REG && reg != MS_NO_REG)
    *(MsReg *)value = reg;
  else if (!forgive(reader->named, field, text_of(node), value))
    return ms_read_fail(reader, node->start_mark, _("the stage has nothing at “%s”"),
                        text_of(node));
  return true;
}

static bool read_picture(MsFieldReader *reader, const yaml_node_t *node, GBytes **picture) {
  size_t length = 0;
  guchar *bytes = g_base64_decode(text_of(node), &length);
  *picture = g_bytes_new_take(bytes, length);
  ms_arena_own(reader->arena, *picture, (GDestroyNotify)g_bytes_unref);
  g_autoptr(GError) error = NULL;
  MsSize size;
  return ms_picture_measure(*picture, &size, &error) ||
         ms_read_fail(reader, node->start_mark, "%s", error->message);
}

static bool read_scalar(MsFieldReader *reader, const MsField *field, const yaml_node_t *node,
                        void *value) {
  static const char *const flags[] = {"false", "true", NULL};
  unsigned flag = 0;
  if (node->type != YAML_SCALAR_NODE)
    return ms_read_fail(reader, node->start_mark, _("expected a single value"));
  switch (field->type) {
  case MS_FIELD_PICTURE:
    return read_picture(reader, node, value);
  case MS_FIELD_TEXT:
    if (field->size > 0 && node->data.scalar.length > field->size)
      return ms_read_fail(reader, node->start_mark,
                          _("the text is longer than the limit of %d bytes"), (int)field->size);
    *(const char **)value = ms_arena_strdup(reader->arena, text_of(node));
    return true;
  case MS_FIELD_FLAG:
    if (!read_word(reader, node, flags, &flag))
      return false;
    *(bool *)value = flag;
    return true;
  case MS_FIELD_WORD:
    return read_word(reader, node, field->words, value);
  case MS_FIELD_INTEGER:
    return g_ascii_string_to_signed(text_of(node), 10, INT64_MIN, INT64_MAX, value, NULL) ||
           ms_read_fail(reader, node->start_mark, _("expected a number"));
  case MS_FIELD_FLOAT:
  case MS_FIELD_DOUBLE:
    return read_real(reader, field, node, value);
  case MS_FIELD_STAGE:
    return read_stage(reader, node, value);
  default:
    return field->type > MS_FIELD_STAGE ? read_element_path(reader, field, node, value)
                                        : read_integer(reader, field, node, value);
  }
}

static bool read_item(MsFieldReader *reader, const MsField *field, const yaml_node_t *node,
                      void *item) {
  if (ms_fields_are_bare(field->fields))
    return read_scalar(reader, field->fields, node, item);
  if (!ms_read_check_keys(reader, node, field->fields, NULL) ||
      !ms_read_fields(reader, node, field->fields, item))
    return false;
  g_autoptr(GError) error = NULL;
  return !field->check || field->check(item, &error) ||
         ms_read_fail(reader, node->start_mark, "%s", error->message);
}

static bool count_items(MsFieldReader *reader, const yaml_node_t *node, uint32_t *count) {
  if (node->type != YAML_SEQUENCE_NODE)
    return ms_read_fail(reader, node->start_mark, _("expected a list"));
  *count = (uint32_t)(node->data.sequence.items.top - node->data.sequence.items.start);
  return *count <= MS_MAX_TALK_ITEMS ||
         ms_read_fail(reader, node->start_mark, _("this list has more items than the limit of %d"),
                      MS_MAX_TALK_ITEMS);
}

static bool read_list(MsFieldReader *reader, const MsField *field, const yaml_node_t *node,
                      void *record) {
  uint32_t count = 0;
  if (!count_items(reader, node, &count))
    return false;
  if (field->type == MS_FIELD_LANES && count != reader->n_lanes)
    return ms_read_fail(reader, node->start_mark, _("expected one item for each lane"));
  if (field->required && count == 0)
    return ms_read_fail(reader, node->start_mark, _("this list cannot be empty"));
  void *items = ms_arena_alloc0(reader->arena, count * field->size);
  *(void **)ms_field_in(record, field->offset) = items;
  if (field->type == MS_FIELD_LIST)
    *(uint32_t *)ms_field_in(record, field->count_offset) = count;
  for (uint32_t i = 0; i < count; i++)
    if (!read_item(reader, field, node_at(reader, node->data.sequence.items.start[i]),
                   ms_field_in(items, i * field->size)))
      return false;
  return true;
}

bool ms_read_each(MsFieldReader *reader, const yaml_node_t *mapping, const char *key,
                  bool (*read)(const yaml_node_t *item, void *data), void *data) {
  const yaml_node_t *list = ms_read_member(reader, mapping, key);
  uint32_t count = 0;
  if (list && !count_items(reader, list, &count))
    return false;
  for (uint32_t i = 0; i < count; i++)
    if (!read(node_at(reader, list->data.sequence.items.start[i]), data))
      return false;
  return true;
}

static bool read_field(MsFieldReader *reader, const yaml_node_t *mapping, const MsField *field,
                       void *record) {
  void *value = ms_field_in(record, field->offset);
  if (field->type == MS_FIELD_INLINE)
    return ms_read_fields(reader, mapping, field->fields, value);
  const yaml_node_t *node = ms_read_member(reader, mapping, field->key);
  if (!node) {
    if (field->type == MS_FIELD_STAGE)
      reader->named = NULL;
    set_default(field, value);
    return !field->required ||
           ms_read_fail(reader, mapping->start_mark, _("“%s” is missing"), field->key);
  }
  if (field->type == MS_FIELD_LIST || field->type == MS_FIELD_LANES)
    return read_list(reader, field, node, record);
  if (field->type == MS_FIELD_POINTER)
    value = *(void **)value = ms_arena_alloc0(reader->arena, field->size);
  return field->fields ? read_item(reader, field, node, value)
                       : read_scalar(reader, field, node, value);
}

bool ms_read_fields(MsFieldReader *reader, const yaml_node_t *mapping, const MsField *fields,
                    void *record) {
  for (; fields->key; fields++)
    if (!read_field(reader, mapping, fields, record))
      return false;
  return true;
}
