#include "mir/ms-object.h"

#include "mir/ms-constant.h"

#include <stdlib.h>
#include <string.h>

static const char *const prefixes[] = {
    [MS_OBJECT_FIXED_STACK] = "%fixed-stack.",
    [MS_OBJECT_STACK] = "%stack.",
    [MS_OBJECT_CONSTANT] = "%const.",
    [MS_OBJECT_JUMP_TABLE] = "%jump-table.",
};

static int compare(const void *left, const void *right) {
  const MsObject *a = left;
  const MsObject *b = right;
  return a->kind != b->kind ? (int)a->kind - (int)b->kind
                            : (a->number > b->number) - (a->number < b->number);
}

MsObjects ms_objects_new(MsArena *arena, const MsObject *objects, uint32_t count) {
  if (count == 0)
    return (MsObjects){0};
  MsObject *items = ms_arena_memdup(arena, objects, count * sizeof *items);
  qsort(items, count, sizeof *items, compare);
  for (MsObject *item = items; item < items + count; item++) {
    item->stack_id = ms_arena_strdup(arena, item->stack_id);
    item->value =
        ms_arena_strdup(arena, item->value || item->kind <= MS_OBJECT_STACK ? item->value : "");
    item->plain_value =
        item->kind == MS_OBJECT_CONSTANT ? ms_constant_plain_value(arena, item) : NULL;
  }
  return (MsObjects){count, items};
}

const MsObject *ms_objects_find(MsObjects objects, const MsOperand *operand) {
  if (objects.count == 0 ||
      (operand->kind != MS_OPERAND_FRAME_INDEX && operand->kind != MS_OPERAND_CONSTANT_POOL &&
       operand->kind != MS_OPERAND_JUMP_TABLE))
    return NULL;
  for (MsObjectKind kind = 0; kind < G_N_ELEMENTS(prefixes); kind++) {
    if (!g_str_has_prefix(operand->text, prefixes[kind]))
      continue;
    MsObject key = {kind, (uint32_t)strtoul(operand->text + strlen(prefixes[kind]), NULL, 10)};
    return bsearch(&key, objects.items, objects.count, sizeof key, compare);
  }
  return NULL;
}

bool ms_objects_equal(MsObjects a, MsObjects b) {
  if (a.count != b.count)
    return false;
  for (uint32_t i = 0; i < a.count; i++) {
    const MsObject *x = &a.items[i];
    const MsObject *y = &b.items[i];
    if (compare(x, y) != 0 || x->is_spill_slot != y->is_spill_slot ||
        x->is_variable_sized != y->is_variable_sized || x->size != y->size ||
        x->alignment != y->alignment || x->offset != y->offset ||
        g_strcmp0(x->stack_id, y->stack_id) != 0 || g_strcmp0(x->value, y->value) != 0)
      return false;
  }
  return true;
}

char *ms_object_name(const MsObject *object) {
  return g_strdup_printf("%s%u", prefixes[object->kind], object->number);
}

char *ms_object_contents(const MsObject *object) {
  bool on_stack = object->kind <= MS_OBJECT_STACK;
  GString *text = g_string_new(on_stack ? NULL : object->value);
  if (object->is_variable_sized)
    g_string_append(text, "variable-sized");
  else if (on_stack)
    g_string_append_printf(text, "size %" G_GUINT64_FORMAT, object->size);
  if (object->alignment)
    g_string_append_printf(text, ", align %" G_GUINT64_FORMAT, object->alignment);
  if (on_stack)
    g_string_append_printf(text, ", offset %" G_GINT64_FORMAT, object->offset);
  if (object->is_spill_slot)
    g_string_append(text, ", spill-slot");
  if (object->stack_id)
    g_string_append_printf(text, ", stack-id %s", object->stack_id);
  if (on_stack && object->value)
    g_string_append_printf(text, ", %s", object->value);
  return g_string_free(text, false);
}

char *ms_object_to_string(const MsObject *object) {
  g_autofree char *contents = ms_object_contents(object);
  return g_strdup_printf("%s%u: %s", prefixes[object->kind], object->number, contents);
}
