/* A function's constants: the data that its rows name. */
#include "assembly/ms-asm-private.h"

static int compare_labels(const void *left, const void *right) {
  const MsAsmConstant *a = left, *b = right;
  return strcmp(a->label, b->label);
}

static void add_named(const MsAsmData *data, MsSlice text, GHashTable *named) {
  for (const MsAsmConstant *found; (found = ms_asm_data_take_named(data, &text));)
    g_hash_table_add(named, (void *)found);
}

static void find_named(const MsAsmReader *reader, GHashTable *named) {
  for (uint32_t r = 0; r < reader->rows->len; r++) {
    const MsInstr *row = reader->rows->pdata[r];
    for (const MsOperand *op = row->operands; op < row->operands + row->n_operands; op++)
      if (op->kind == MS_OPERAND_SYMBOL)
        add_named(reader->text->data, (MsSlice){op->text, strlen(op->text)}, named);
  }
  for (uint32_t i = 0; i < reader->data->len; i++)
    if (g_array_index(reader->data, MsAsmDatum, i).is_in_code)
      add_named(reader->text->data, g_array_index(reader->data, MsAsmDatum, i).first, named);
}

/* Each has the number of its label, unless an earlier one has that. */
static void add_objects(MsAsmReader *reader, const GList *constants) {
  g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
  uint32_t highest = 0;
  for (const GList *at = constants; at; at = at->next)
    highest = MAX(highest, ((const MsAsmConstant *)at->data)->number);
  for (const GList *at = constants; at; at = at->next) {
    const MsAsmConstant *constant = at->data;
    bool is_free = g_hash_table_add(taken, GUINT_TO_POINTER(constant->number));
    MsObject object = {.kind = MS_OBJECT_CONSTANT,
                       .number = is_free ? constant->number : ++highest,
                       .value = constant->value};
    g_array_append_val(reader->objects, object);
  }
}

void ms_asm_add_constants(MsAsmReader *reader) {
  const MsAsmData *data = reader->text->data;
  if (!data)
    return;
  g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
  find_named(reader, named);
  for (uint32_t i = 0; i < reader->jump_tables->len; i++) {
    const char *label = reader->jump_tables->pdata[i];
    g_hash_table_remove(named, ms_asm_data_take_named(data, &(MsSlice){label, strlen(label)}));
  }
  g_autoptr(GList) constants = g_list_sort(g_hash_table_get_keys(named), compare_labels);
  add_objects(reader, constants);
}
