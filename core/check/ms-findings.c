#include "check/ms-findings.h"

enum {
  PATH_HEAD = 2,
  PATH_TAIL = 5
};

MsFindings ms_findings_new(void) {
  return (MsFindings){ms_arena_new(), g_array_new(false, false, sizeof(MsFinding))};
}

void ms_findings_clear(MsFindings *findings) {
  g_clear_pointer(&findings->arena, ms_arena_unref);
  g_clear_pointer(&findings->list, g_array_unref);
}

void ms_findings_add(MsFindings *findings, MsFinding finding, const GArray *path) {
  finding.n_path = path->len;
  finding.path = ms_arena_memdup(findings->arena, path->data, path->len * sizeof(MsBlockId));
  g_array_append_val(findings->list, finding);
}

const char *ms_findings_path_text(MsFindings *findings, const MsFunction *function,
                                  const GArray *path) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (uint32_t i = 0; i < path->len; i++) {
    if (i == PATH_HEAD && path->len > PATH_HEAD + PATH_TAIL + 1) {
      g_string_append(text, " → …");
      i = path->len - PATH_TAIL;
    }
    const MsBlock *block = ms_function_block(function, g_array_index(path, MsBlockId, i));
    g_string_append_printf(text, "%s%s", i > 0 ? " → " : "", block->label);
  }
  return ms_arena_strdup(findings->arena, text->str);
}
