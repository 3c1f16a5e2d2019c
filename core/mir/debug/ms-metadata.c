#include "mir/debug/ms-metadata.h"

#include "base/ms-limits.h"

#include <stdlib.h>

typedef struct {
  uint32_t number;
  uint32_t length;
  const char *start;
} Node;

struct MsMetadata {
  MsSlice text;
  GArray *nodes; /* By number. NULL until the first question. */
};

MsMetadata *ms_metadata_new(MsSlice text) {
  MsMetadata *metadata = g_new0(MsMetadata, 1);
  metadata->text = text;
  return metadata;
}

void ms_metadata_free(MsMetadata *metadata) {
  g_clear_pointer(&metadata->nodes, g_array_unref);
  g_free(metadata);
}

/* Takes "!7" off the start of `rest`. */
static bool take_reference(MsSlice *rest, uint32_t *number) {
  const char *end = ms_slice_end(*rest);
  if (rest->length < 2 || rest->start[0] != '!' || !g_ascii_isdigit(rest->start[1]))
    return false;
  uint64_t value = 0;
  const char *at = rest->start + 1;
  for (; at < end && g_ascii_isdigit(*at) && value <= MS_MAX_NUMBER; at++)
    value = value * 10 + (uint64_t)(*at - '0');
  *number = (uint32_t)value;
  *rest = ms_slice(at, end);
  return value <= MS_MAX_NUMBER;
}

static int compare_nodes(const void *a, const void *b) {
  uint32_t first = ((const Node *)a)->number;
  uint32_t second = ((const Node *)b)->number;
  return (first > second) - (first < second);
}

static void end_last_node(GArray *nodes, const char *end) {
  Node *last = nodes->len ? &g_array_index(nodes, Node, nodes->len - 1) : NULL;
  if (last)
    last->length = (uint32_t)MIN(end - last->start, MS_MAX_METADATA_BYTES);
}

/* Tests wrap long nodes, so one runs on to where the next begins. */
static GArray *index_nodes(MsSlice text) {
  GArray *nodes = g_array_new(false, false, sizeof(Node));
  const char *end = ms_slice_end(text);
  bool is_sorted = true;
  for (MsSlice line; ms_slice_next_line(&text, &line);) {
    MsSlice rest = ms_slice(ms_skip_blanks(line.start), ms_slice_end(line));
    Node node = {0};
    if (!take_reference(&rest, &node.number) || *ms_skip_blanks(rest.start) != '=')
      continue;
    node.start = memchr(rest.start, '!', rest.length);
    if (!node.start)
      continue;
    end_last_node(nodes, line.start);
    is_sorted &= !nodes->len || g_array_index(nodes, Node, nodes->len - 1).number < node.number;
    g_array_append_val(nodes, node);
  }
  end_last_node(nodes, end);
  if (!is_sorted)
    g_array_sort(nodes, compare_nodes);
  return nodes;
}

static const GArray *nodes_of(MsMetadata *metadata) {
  if (g_once_init_enter(&metadata->nodes))
    g_once_init_leave(&metadata->nodes, index_nodes(metadata->text));
  return metadata->nodes;
}

uint32_t ms_metadata_n_nodes(MsMetadata *metadata) {
  return nodes_of(metadata)->len;
}

MsSlice ms_metadata_nth_node(MsMetadata *metadata, uint32_t index) {
  const Node *node = &g_array_index(nodes_of(metadata), Node, index);
  return (MsSlice){node->start, node->length};
}

MsSlice ms_metadata_node(MsMetadata *metadata, MsSlice value) {
  Node key = {0};
  if (ms_slice_has_prefix(value, "distinct"))
    value = ms_slice_trim(ms_slice(value.start + strlen("distinct"), ms_slice_end(value)));
  if (ms_slice_has_prefix(value, "!DI"))
    return value;
  if (!metadata || !take_reference(&value, &key.number) || ms_metadata_n_nodes(metadata) == 0)
    return (MsSlice){"", 0};
  const GArray *nodes = nodes_of(metadata);
  const Node *node = bsearch(&key, nodes->data, nodes->len, sizeof key, compare_nodes);
  return node ? (MsSlice){node->start, node->length} : (MsSlice){"", 0};
}

/* The first comma or closing bracket that is in no string and no inner brackets. */
static const char *find_value_end(const char *at, const char *end) {
  for (uint32_t depth = 0; at < end; at++) {
    if (*at == '"') {
      const char *close = memchr(at + 1, '"', (size_t)(end - at - 1));
      at = close ? close : end - 1;
    } else if (*at == '(' || *at == '{') {
      depth++;
    } else if (*at == ')' || *at == '}') {
      if (depth-- == 0)
        break;
    } else if (*at == ',' && depth == 0) {
      break;
    }
  }
  return at;
}

MsSlice ms_metadata_value_at(MsSlice text) {
  MsSlice rest = text;
  uint32_t number = 0;
  if (take_reference(&rest, &number))
    return ms_slice(text.start, rest.start);
  text.length = MIN(text.length, MS_MAX_METADATA_BYTES);
  const char *open = memchr(text.start, '(', text.length);
  const char *end = ms_slice_end(text);
  const char *at = open ? open : end;
  while (at < end && *at != ')')
    at = find_value_end(at + 1, end);
  return ms_slice(text.start, at < end ? at + 1 : text.start);
}

MsSlice ms_metadata_field(MsSlice node, const char *name) {
  const char *end = ms_slice_end(node);
  const char *at = memchr(node.start, '(', node.length);
  size_t length = strlen(name);
  while (at && at < end && (*at == '(' || *at == ',')) {
    const char *next = find_value_end(at + 1, end);
    MsSlice field = ms_slice_trim(ms_slice(at + 1, next));
    if (field.length > length && field.start[length] == ':' && ms_slice_has_prefix(field, name))
      return ms_slice_trim(ms_slice(field.start + length + 1, ms_slice_end(field)));
    at = next;
  }
  return (MsSlice){"", 0};
}
