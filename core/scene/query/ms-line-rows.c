#include "scene/query/ms-line-rows.h"

#include "mir/debug/ms-debug-loc.h"

typedef struct {
  uint32_t line;
  MsBlockId block;
  MsInstrId instr;
} Row;

struct MsLineRows {
  MsStage *stage;
  GPtrArray *files;
  GHashTable *rows; /* From a file to its Rows, by line. */
};

static GArray *rows_of(MsLineRows *index, const char *file) {
  GArray *rows = g_hash_table_lookup(index->rows, file);
  if (!rows) {
    rows = g_array_new(false, false, sizeof(Row));
    g_hash_table_insert(index->rows, (char *)file, rows);
    g_ptr_array_add(index->files, (char *)file);
  }
  return rows;
}

static void add_row(MsLineRows *index, const MsBlock *block, const MsInstr *instr) {
  if (index->files->len == 0)
    rows_of(index, ms_debug_loc_outermost(instr->loc)->file);
  for (const MsDebugLoc *frame = instr->loc; frame; frame = frame->inlined_at)
    if (frame->line > 0)
      g_array_append_vals(rows_of(index, frame->file), &(Row){frame->line, block->id, instr->id},
                          1);
}

/* `added` is by identity. */
static void add_function(MsLineRows *index, const MsFunction *function, bool *added) {
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    const MsBlock *block = function->blocks[b];
    for (uint32_t i = 0; i < block->n_instrs; i++) {
      const MsInstr *instr = block->instrs[i];
      if (instr->loc && !added[instr->id] && !ms_instr_is(instr, MS_OPCODE_DEBUG))
        add_row(index, block, instr);
      added[instr->id] = true;
    }
  }
}

static int compare_lines(const void *a, const void *b) {
  uint32_t first = ((const Row *)a)->line;
  uint32_t second = ((const Row *)b)->line;
  return (first > second) - (first < second);
}

/* GLib's sort is stable, which keeps each line's rows in order. */
static void sort_rows(void *file, void *rows, void *data) {
  g_array_sort(rows, compare_lines);
}

MsLineRows *ms_line_rows_new(MsStage *stage, MsViewMode mode) {
  MsLineRows *index = g_new(MsLineRows, 1);
  *index = (MsLineRows){
      .stage = ms_stage_ref(stage),
      .files = g_ptr_array_new(),
      .rows = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref),
  };
  g_autofree bool *added =
      g_new0(bool, MAX(stage->before->n_instr_ids, stage->after->n_instr_ids) + 1);
  if (mode != MS_VIEW_BEFORE)
    add_function(index, stage->after, added);
  if (mode != MS_VIEW_AFTER)
    add_function(index, stage->before, added);
  g_hash_table_foreach(index->rows, sort_rows, NULL);
  g_ptr_array_add(index->files, NULL);
  return index;
}

void ms_line_rows_free(MsLineRows *index) {
  g_hash_table_unref(index->rows);
  g_ptr_array_unref(index->files);
  ms_stage_unref(index->stage);
  g_free(index);
}

const char *const *ms_line_rows_files(const MsLineRows *index) {
  return (const char *const *)index->files->pdata;
}

/* The rows from the first that is on `line` or below it. */
static const Row *rows_from(const MsLineRows *index, const char *file, uint32_t line,
                            uint32_t *count) {
  const GArray *rows = g_hash_table_lookup(index->rows, file);
  uint32_t low = 0;
  for (uint32_t high = rows ? rows->len : 0; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    if (g_array_index(rows, Row, middle).line < line)
      low = middle + 1;
    else
      high = middle;
  }
  *count = rows ? rows->len - low : 0;
  return *count ? &g_array_index(rows, Row, low) : NULL;
}

GArray *ms_line_rows_find(const MsLineRows *index, const char *file, uint32_t line) {
  GArray *found = g_array_new(false, false, sizeof(MsElement));
  uint32_t count = 0;
  const Row *rows = rows_from(index, file, line, &count);
  /* A call and what it calls can be on one line. */
  for (uint32_t i = 0; i < count && rows[i].line == line; i++)
    if (i == 0 || rows[i].instr != rows[i - 1].instr)
      g_array_append_vals(found, (MsElement[]){ms_element_instr(rows[i].block, rows[i].instr)}, 1);
  return found;
}

uint32_t ms_line_rows_next_line(const MsLineRows *index, const char *file, uint32_t line) {
  uint32_t count = 0;
  const Row *rows = rows_from(index, file, line, &count);
  return rows ? rows->line : 0;
}
