#include "mir/file/ms-function-reader.h"

#include "base/ms-limits.h"
#include "mir/body/ms-body-parser.h"
#include "mir/file/ms-object-reader.h"

#include <glib/gi18n-lib.h>

typedef struct {
  MsScanner *scanner;
  MsNames *names;
  MsFunctionHeader *header;
  GArray *declared;
  GArray *objects;
  MsYamlEntry body;
  uint32_t n_names;
} Reader;

/* In YAML, though not in a body, 0x10 is hexadecimal and 010 is octal. */
static bool read_id(MsScanner scanner, MsSlice id, uint32_t *number) {
  scanner.at = id.start;
  if (id.start[0] != '0')
    return ms_scanner_number(&scanner, number);
  char *end = NULL;
  uint64_t value = g_ascii_strtoull(id.start, &end, 0);
  *number = (uint32_t)value;
  return (end == ms_slice_end(id) && value <= MS_MAX_NUMBER) ||
         ms_scanner_fail(&scanner, id.start, _("expected a number"));
}

static bool declare_register(Reader *reader, MsSlice id, MsSlice klass) {
  if (!id.start && !klass.start)
    return true;
  if (!id.start || klass.length == 0)
    return ms_scanner_fail(reader->scanner, id.start ? id.start : klass.start,
                           _("a register needs both “id” and “class”"));
  uint32_t number = 0;
  if (!read_id(*reader->scanner, id, &number))
    return false;
  MsReg reg = ms_names_numbered_reg(reader->names, number);
  MsRegInfo *info = ms_names_reg(reader->names, reg);
  if (info->klass)
    return ms_scanner_fail(reader->scanner, id.start, _("%%%u is declared twice"), number);
  info->klass = ms_names_keep(reader->names, klass);
  MsDeclaredReg declared = {reg, (uint32_t)(klass.start - reader->header->document),
                            (uint32_t)klass.length};
  g_array_append_val(reader->declared, declared);
  return true;
}

static bool read_registers(Reader *reader, MsSlice list) {
  MsSlice id = {0};
  MsSlice klass = {0};
  for (MsYamlField field; ms_yaml_next_field(&list, &field);) {
    if (field.starts_item) {
      if (!declare_register(reader, id, klass))
        return false;
      id = klass = (MsSlice){0};
    }
    if (ms_slice_is(field.key, "id"))
      id = field.value;
    else if (ms_slice_is(field.key, "class"))
      klass = field.value;
  }
  return declare_register(reader, id, klass);
}

/* A line of a body that strays left may pass for a key, with the rest of the body as its value. */
static bool holds_code(const MsYamlEntry *entry) {
  MsSlice rest = entry->value;
  for (MsSlice line; ms_slice_next_line(&rest, &line);) {
    const char *content = ms_skip_blanks(line.start);
    if (*content == '%' || *content == '$' || g_str_has_prefix(content, "bb.") ||
        (line.start != entry->value.start && g_ascii_isupper(*content) &&
         !memchr(line.start, ':', line.length)))
      return true;
  }
  return false;
}

static bool read_entry(Reader *reader, MsYamlEntry *entry) {
  if (ms_slice_is(entry->key, "body")) {
    if (reader->body.key.start)
      return ms_scanner_fail(reader->scanner, entry->key.start,
                             _("a second “body”; is the “---” before this function missing?"));
    reader->body = *entry;
    return true;
  }
  if (ms_slice_is(entry->key, "name") && reader->n_names++ > 0)
    return ms_scanner_fail(reader->scanner, entry->key.start,
                           _("a second “name”; is the “---” before this function missing?"));
  if (reader->body.key.start && holds_code(entry))
    return ms_scanner_fail(reader->scanner, entry->key.start,
                           _("this line ends the body, since it is not further in than “body:”"));
  if (ms_slice_is(entry->key, "tracksRegLiveness"))
    reader->header->tracks_liveness = ms_yaml_is_true(entry);
  else if (ms_slice_is(entry->key, "selected"))
    reader->header->selected = ms_yaml_is_true(entry);
  else if (ms_slice_is(entry->key, "isSSA"))
    reader->header->denies_ssa = !ms_yaml_is_true(entry);
  else if (ms_slice_is(entry->key, "machineFunctionInfo"))
    reader->header->machine_info =
        ms_arena_strndup(reader->names->arena, entry->value.start, entry->value.length);
  if (!ms_yaml_check_value(reader->scanner, entry))
    return false;
  ms_read_yaml_objects(reader->names->arena, entry, reader->objects);
  return !ms_slice_is(entry->key, "registers") || read_registers(reader, entry->value);
}

/* A key further in than the others would silently become part of the value above it. */
static bool check_no_buried_body(MsScanner *scanner, const MsYamlDocument *document) {
  MsSlice rest = document->text;
  for (MsSlice line; ms_slice_next_line(&rest, &line);) {
    MsSlice content = ms_slice_trim(line);
    if (ms_slice_has_prefix(content, "body:") || ms_slice_has_prefix(content, "bb."))
      return ms_scanner_fail(scanner, content.start,
                             _("“body: |” must stand at the same indentation as “name:”"));
  }
  return true;
}

static bool read_entries(Reader *reader, const MsYamlDocument *document) {
  MsScanner *scanner = reader->scanner;
  ms_yaml_enter(scanner, document);
  for (MsYamlEntry entry; ms_yaml_next_entry(scanner, &entry);)
    if (!read_entry(reader, &entry))
      return false;
  return scanner->at >= scanner->end &&
         (reader->body.key.start || check_no_buried_body(scanner, document));
}

bool ms_read_function_document(MsScanner *scanner, const MsYamlDocument *document,
                               MsMetadata *metadata, MsFunction *function,
                               MsFunctionHeader *header) {
  g_auto(MsNames) names;
  ms_names_init(&names, function->arena, ms_target_arch(function->target));
  g_autoptr(GArray) declared = g_array_new(FALSE, FALSE, sizeof(MsDeclaredReg));
  g_autoptr(GArray) objects = g_array_new(FALSE, FALSE, sizeof(MsObject));
  header->document = document->text.start;
  header->document_length = (uint32_t)document->text.length;
  function->header = header;

  Reader reader = {scanner, &names, header, declared, objects};
  if (!read_entries(&reader, document))
    return false;
  function->objects = ms_objects_new(function->arena, (MsObject *)objects->data, objects->len);
  header->n_declared = declared->len;
  header->declared =
      ms_arena_memdup(function->arena, declared->data, declared->len * sizeof(MsDeclaredReg));
  header->body_start = header->body_end = header->document_length;
  if (reader.body.key.start) {
    header->key_indent = reader.body.indent;
    header->body_start = (uint32_t)(reader.body.text.start - header->document);
    header->body_end = header->body_start + (uint32_t)reader.body.text.length;
    if (!ms_yaml_enter_text(scanner, &reader.body, function->arena))
      return false;
  }
  return ms_parse_body(&(MsParser){scanner, &names, MS_DIALECT_MIR, .metadata = metadata},
                       function);
}
