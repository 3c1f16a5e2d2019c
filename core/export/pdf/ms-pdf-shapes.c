#include "export/pdf/ms-pdf-shapes.h"

#include <string.h>

/* Roughly, in the compressed file. */
enum {
  FORM_BYTES = 140,
  USE_BYTES = 8,
  LETTERS_PER_BYTE = 2,
};

static void free_shape(void *data) {
  g_free(((MsPdfShape *)data)->operators);
  g_free(data);
}

MsPdfShapes ms_pdf_shapes_init(void) {
  return (MsPdfShapes){g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_shape),
                       g_ptr_array_new()};
}

void ms_pdf_shapes_clear(MsPdfShapes *shapes) {
  g_ptr_array_unref(shapes->forms);
  g_hash_table_unref(shapes->by_operators);
}

static bool is_worth_a_form(const MsPdfShape *shape) {
  size_t bytes = strlen(shape->operators) / LETTERS_PER_BYTE;
  return (shape->n_uses - 1) * bytes > FORM_BYTES + (size_t)shape->n_uses * USE_BYTES;
}

uint32_t ms_pdf_shapes_use(MsPdfShapes *shapes, const char *operators, MsRect bounds) {
  MsPdfShape *shape = g_hash_table_lookup(shapes->by_operators, operators);
  if (!shape) {
    shape = g_new(MsPdfShape, 1);
    *shape = (MsPdfShape){.operators = g_strdup(operators), .bounds = bounds};
    g_hash_table_insert(shapes->by_operators, shape->operators, shape);
  }
  if (!shapes->is_counted) {
    shape->n_uses++;
  } else if (shape->number == 0 && is_worth_a_form(shape)) {
    g_ptr_array_add(shapes->forms, shape);
    shape->number = shapes->forms->len;
  }
  return shape->number;
}
