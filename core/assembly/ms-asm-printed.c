/* Reads back what ms_print_body() made of a function, which states its blocks and edges, and each
 * row's place in the source after a semicolon. */
#include "assembly/ms-asm-private.h"

static bool take_prefix(MsSlice *text, const char *prefix) {
  if (!ms_slice_has_prefix(*text, prefix))
    return false;
  *text = ms_slice(text->start + strlen(prefix), ms_slice_end(*text));
  return true;
}

/* `bb.3.for.body:` */
static bool read_head(MsAsmReader *reader, MsSlice line, uint32_t line_number) {
  MsAsmLabel label = {.row = reader->rows->len, .line = line_number};
  if (!take_prefix(&line, "bb.") || !ms_asm_take_number(&line, &label.number))
    return false;
  if (take_prefix(&line, ".") && line.length > 1)
    label.ir_name = ms_asm_tidy(reader->arena, "", (MsSlice){line.start, line.length - 1});
  ms_asm_reader_add_label(reader, label);
  return true;
}

static void read_labels(MsAsmReader *reader, MsSlice names) {
  for (MsSlice name; (name = ms_asm_take_word(&names)).length > 0;)
    ms_asm_reader_add_label(reader, (MsAsmLabel){.name = ms_asm_tidy(reader->arena, "", name),
                                                 .number = MS_NO_ID,
                                                 .row = reader->rows->len});
}

static const MsDebugLoc *take_place(MsLocReader *locs, MsSlice *line) {
  const char *sign = memrchr(line->start, ';', line->length);
  if (!sign || sign == line->start || sign[-1] != ' ')
    return NULL;
  const MsDebugLoc *loc =
      ms_loc_reader_comment(locs, ms_slice_trim(ms_slice(sign + 1, ms_slice_end(*line))));
  if (loc)
    *line = ms_slice(line->start, sign);
  return loc;
}

bool ms_asm_read_printed_rows(MsAsmReader *reader, GError **error) {
  reader->is_numbered = true;
  MsSlice rest = reader->text->text;
  uint32_t number = 0;
  for (MsSlice line; ms_slice_next_line(&rest, &line); number++) {
    bool is_head = read_head(reader, line, number + 1);
    line = ms_slice_trim(line);
    if (is_head || take_prefix(&line, "successors:"))
      line.length = 0;
    if (take_prefix(&line, "labels:")) {
      read_labels(reader, line);
      line.length = 0;
    }
    reader->loc = take_place(&reader->locs, &line);
    if (!ms_asm_read_rows(reader, line, number, error))
      return false;
  }
  return true;
}

/* `%bb.2, %bb.1?`, where a question mark follows an edge that is assumed. */
static void read_successors(MsAsmReader *reader, GHashTable *by_number, MsBlock *block,
                            MsSlice list) {
  g_autoptr(GArray) edges = g_array_new(false, false, sizeof(MsSuccessor));
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  for (MsSlice word; (word = ms_asm_take_word(&list)).length > 0;) {
    uint32_t number;
    const MsBlock *to = take_prefix(&word, "%bb.") && ms_asm_take_number(&word, &number)
                            ? g_hash_table_lookup(by_number, GUINT_TO_POINTER(number))
                            : NULL;
    if (to && g_hash_table_add(seen, (void *)to))
      g_array_append_vals(edges, &(MsSuccessor){to->id, .assumed = ms_slice_is(word, "?")}, 1);
  }
  block->n_successors = edges->len;
  block->successors = ms_arena_memdup(reader->arena, edges->data, edges->len * sizeof(MsSuccessor));
}

void ms_asm_read_printed_edges(MsAsmReader *reader) {
  g_autoptr(GHashTable) by_number = g_hash_table_new(NULL, NULL);
  for (uint32_t b = 0; b < reader->n_blocks; b++)
    g_hash_table_insert(by_number, GUINT_TO_POINTER(reader->blocks[b]->number), reader->blocks[b]);
  MsSlice rest = reader->text->text;
  uint32_t number = 1, n_begun = 0;
  for (MsSlice line; ms_slice_next_line(&rest, &line); number++) {
    while (n_begun < reader->n_blocks && reader->blocks[n_begun]->line <= number)
      n_begun++;
    line = ms_slice_trim(line);
    if (n_begun > 0 && take_prefix(&line, "successors:"))
      read_successors(reader, by_number, reader->blocks[n_begun - 1], line);
  }
}
