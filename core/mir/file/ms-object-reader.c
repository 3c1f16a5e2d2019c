#include "mir/file/ms-object-reader.h"

/* "%bb.1, %bb.4" for the blocks that `text` names, whatever stands between them. */
static const char *list_blocks(MsArena *arena, MsSlice text) {
  g_autoptr(GString) list = g_string_new(NULL);
  for (const char *at = text.start; at < ms_slice_end(text); at++) {
    if (*at == '#')
      at = strchrnul(at, '\n');
    else if (g_str_has_prefix(at, "%bb."))
      g_string_append_printf(list, "%s%%bb.%ld", list->len ? ", " : "",
                             strtol(at + strlen("%bb."), NULL, 10));
  }
  return ms_arena_strdup(arena, list->str);
}

/* MIR. */

/* A field's own value ends at a blank unless it is quoted; `i32 7` and `$rbx` need not be. */
static MsSlice whole_value(MsSlice value, MsSlice *rest, bool in_braces) {
  if (value.start[-1] == '\'' || value.start[-1] == '"')
    return value;
  const char *end = value.start + strcspn(value.start, in_braces ? ",}\n" : "#\n");
  *rest = ms_slice(MIN(end, ms_slice_end(*rest)), ms_slice_end(*rest));
  return ms_slice_trim(ms_slice(value.start, end));
}

/* What else llc knows of a stack object, unless it has the value that goes without saying. */
static void add_detail(MsArena *arena, MsObject *object, MsSlice key, MsSlice value) {
  static const char *const defaults[][2] = {{"callee-saved-register", ""},
                                            {"callee-saved-restored", "true"},
                                            {"isAliased", "false"},
                                            {"isImmutable", "false"},
                                            {"local-offset", ""}};
  for (size_t i = 0; i < G_N_ELEMENTS(defaults); i++)
    if (ms_slice_is(key, defaults[i][0]) && !ms_slice_is(value, defaults[i][1]))
      object->value = ms_arena_printf(arena, "%s%s%s %.*s", object->value ? object->value : "",
                                      object->value ? ", " : "", defaults[i][0], (int)value.length,
                                      value.start);
}

static void read_field(MsArena *arena, MsObject *object, MsSlice key, MsSlice value) {
  if (ms_slice_is(key, "id")) {
    object->number = (uint32_t)g_ascii_strtoull(value.start, NULL, 0);
  } else if (ms_slice_is(key, "size")) {
    object->size = g_ascii_strtoull(value.start, NULL, 0);
  } else if (ms_slice_is(key, "alignment")) {
    object->alignment = g_ascii_strtoull(value.start, NULL, 0);
  } else if (ms_slice_is(key, "offset")) {
    object->offset = g_ascii_strtoll(value.start, NULL, 0);
  } else if (ms_slice_is(key, "type")) {
    object->is_spill_slot = ms_slice_is(value, "spill-slot");
    object->is_variable_sized = ms_slice_is(value, "variable-sized");
  } else if (ms_slice_is(key, "stack-id") && !ms_slice_is(value, "default")) {
    object->stack_id = ms_arena_strndup(arena, value.start, value.length);
  } else if (ms_slice_is(key, "value")) {
    object->value = ms_arena_strndup(arena, value.start, value.length);
  } else {
    add_detail(arena, object, key, value);
  }
}

/* A list has no scalar value, and reaches to the next field. */
static MsSlice list_value(MsSlice key, MsSlice rest) {
  MsYamlField next;
  const char *end = ms_slice_end(rest);
  return ms_slice(key.start, ms_yaml_next_field(&rest, &next) ? next.key.start : end);
}

void ms_read_yaml_objects(MsArena *arena, const MsYamlEntry *entry, GArray *objects) {
  static const char *const keys[] = {[MS_OBJECT_FIXED_STACK] = "fixedStack",
                                     [MS_OBJECT_STACK] = "stack",
                                     [MS_OBJECT_CONSTANT] = "constants",
                                     [MS_OBJECT_JUMP_TABLE] = "jumpTable"};
  MsObjectKind kind = 0;
  while (!ms_slice_is(entry->key, keys[kind]))
    if (++kind == G_N_ELEMENTS(keys))
      return;
  MsObject *object = NULL;
  MsSlice rest = entry->value;
  bool in_braces = false;
  for (MsYamlField field; ms_yaml_next_field(&rest, &field);) {
    if (ms_slice_is(field.key, "kind") || ms_slice_is(field.key, "entries")) {
      rest = ms_slice(ms_slice_end(field.key), ms_slice_end(rest));
      continue;
    }
    if (field.starts_item || !object) {
      const char *opener = field.key.start;
      while (opener > entry->value.start && *opener != '{' && *opener != '-')
        opener--;
      in_braces = *opener == '{';
      g_array_append_val(objects, ((MsObject){kind}));
      object = &g_array_index(objects, MsObject, objects->len - 1);
    }
    if (kind == MS_OBJECT_JUMP_TABLE && ms_slice_is(field.key, "blocks"))
      object->value = list_blocks(arena, list_value(field.key, rest));
    else
      read_field(arena, object, field.key, whole_value(field.value, &rest, in_braces));
  }
}

/* Dumps. */

bool ms_is_dumped_object(const char *line) {
  return g_str_has_prefix(line, "fi#") || g_str_has_prefix(line, "cp#") ||
         g_str_has_prefix(line, "%jump-table.");
}

/* 0 if `text` lacks the label. */
static int64_t number_after(const char *text, const char *label) {
  const char *found = strstr(text, label);
  return found ? g_ascii_strtoll(found + strlen(label), NULL, 10) : 0;
}

/* "id=1 size=4, align=4, fixed, at location [SP+8]" */
static void read_dumped_slot(MsArena *arena, MsObject *object, const char *text) {
  static const char *const stack_ids[] = {NULL, "sgpr-spill", "scalable-vector", "wasm-local",
                                          "scalable-predicate-vector"};
  uint64_t id = (uint64_t)number_after(text, "id=");
  object->stack_id = id < G_N_ELEMENTS(stack_ids) ? stack_ids[id]
                     : id == UINT8_MAX            ? "noalloc"
                                       : ms_arena_printf(arena, "%" G_GUINT64_FORMAT, id);
  object->is_variable_sized = strstr(text, "variable sized") != NULL;
  object->size = (uint64_t)number_after(text, "size=");
  object->alignment = (uint64_t)number_after(text, "align=");
  object->offset = number_after(text, "[SP");
}

/* "2.500000e+00, align=8" */
static void read_dumped_constant(MsArena *arena, MsObject *object, const char *text) {
  const char *end = g_strrstr(text, ", align=");
  object->alignment = end ? (uint64_t)number_after(end, "=") : 0;
  object->value = ms_arena_strndup(arena, text, end ? (size_t)(end - text) : strlen(text));
}

MsObjects ms_read_dumped_objects(MsArena *arena, MsScanner *scanner) {
  g_autoptr(GArray) objects = g_array_new(false, false, sizeof(MsObject));
  int64_t first_fixed = 0; /* They count up to -1, where operands count from 0. */
  for (; scanner->at < scanner->end && ms_is_dumped_object(scanner->at);
       ms_scanner_next_line(scanner)) {
    g_autofree char *line = g_strndup(scanner->at, strcspn(scanner->at, "\n"));
    char *colon = NULL;
    int64_t number = g_ascii_strtoll(strpbrk(line, "#.") + 1, &colon, 10);
    const char *text = ms_skip_blanks(colon + (*colon == ':'));
    first_fixed = MIN(first_fixed, number);
    MsObject object = {.number = (uint32_t)number, .from_dump = true};
    if (line[0] == '%') {
      object.kind = MS_OBJECT_JUMP_TABLE;
      object.value = list_blocks(arena, (MsSlice){text, strlen(text)});
    } else if (line[0] == 'c') {
      object.kind = MS_OBJECT_CONSTANT;
      read_dumped_constant(arena, &object, text);
    } else if (g_str_has_suffix(text, "dead")) {
      continue;
    } else {
      object.kind = number < 0 ? MS_OBJECT_FIXED_STACK : MS_OBJECT_STACK;
      object.number -= number < 0 ? (uint32_t)first_fixed : 0;
      read_dumped_slot(arena, &object, text);
    }
    g_array_append_val(objects, object);
  }
  return ms_objects_new(arena, (MsObject *)objects->data, objects->len);
}
