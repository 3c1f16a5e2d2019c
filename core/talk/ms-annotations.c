#include "talk/ms-annotations.h"

#include "diff/ms-diff.h"
#include "talk/ms-element-path.h"

/* Carries elements from one function to another that was read apart from it, as after a reload. The
 * diff gives the second's text the first's identities, and a name is the same in both. */
typedef struct {
  const MsFunction *from;
  const MsFunction *to;
  MsElementPaths *spelling;
  MsElementPaths *reading;
} Bridge;

typedef struct {
  const char *source;
  MsStage *stage;
  MsElementPaths *paths;
  GArray *bridges;
} Finder;

static void bridge_clear(void *data) {
  ms_element_paths_free(((Bridge *)data)->spelling);
  ms_element_paths_free(((Bridge *)data)->reading);
}

static MsElementPaths *paths_in(MsFunction *function) {
  g_autoptr(MsStage) alone = ms_stage_new_input(function);
  return ms_element_paths_new(alone);
}

static const Bridge *find_bridge(Finder *finder, MsFunction *from, MsFunction *to) {
  for (uint32_t i = 0; i < finder->bridges->len; i++) {
    const Bridge *bridge = &g_array_index(finder->bridges, Bridge, i);
    if (bridge->from == from && bridge->to == to)
      return bridge;
  }
  g_autoptr(MsStage) diff = ms_diff(from, to, NULL, MS_RECORD_EDITS_ONLY);
  Bridge bridge = {from, to, paths_in(diff->after), paths_in(to)};
  g_array_append_val(finder->bridges, bridge);
  return &g_array_index(finder->bridges, Bridge, finder->bridges->len - 1);
}

static MsElement carry(Finder *finder, MsFunction *from, MsFunction *to, MsElement element) {
  const Bridge *bridge = find_bridge(finder, from, to);
  g_autofree char *name = ms_element_paths_spell(bridge->spelling, element);
  return name ? ms_element_paths_read(bridge->reading, name) : (MsElement){0};
}

static MsElement find_by_diff(Finder *finder, const MsAnchor *anchor) {
  const MsStage *stage = finder->stage;
  if (g_strcmp0(anchor->source, finder->source) != 0 ||
      !g_str_equal(anchor->stage->before->name, stage->before->name))
    return (MsElement){0};
  MsElement element = carry(finder, anchor->stage->before, stage->before, anchor->element);
  return element.kind ? element
                      : carry(finder, anchor->stage->after, stage->after, anchor->element);
}

static bool is_made_by_built_in_pass(const MsStage *stage, MsInstrId id) {
  return stage->revision && id >= stage->before->n_instr_ids;
}

/* Two passes, or two revisions, that start from one function give the same identities to the
 * different instructions that they make. */
static bool is_namesake(const Finder *finder, const MsAnchor *anchor, MsElement element) {
  if (!ms_element_has_instr(element) || anchor->stage == finder->stage ||
      (!is_made_by_built_in_pass(anchor->stage, element.instr) &&
       !is_made_by_built_in_pass(finder->stage, element.instr)))
    return false;
  g_autoptr(MsElementPaths) home = ms_element_paths_new(anchor->stage);
  const MsInstr *original = ms_element_paths_instr(home, element.instr);
  const MsInstr *found = ms_element_paths_instr(finder->paths, element.instr);
  bool inherited = element.instr < finder->stage->before->n_instr_ids && found->line == 0;
  return !inherited && (!original || element.block != anchor->element.block ||
                        !g_str_equal(original->opcode, found->opcode));
}

static MsElement find_by_identity(const Finder *finder, const MsAnchor *anchor) {
  g_autofree char *name = ms_element_paths_spell(finder->paths, anchor->element);
  MsElement element = name ? ms_element_paths_read(finder->paths, name) : (MsElement){0};
  return is_namesake(finder, anchor, element) ? (MsElement){0} : element;
}

/* Functions that share a header are moments of one function, and agree on identities. */
static MsElement find_annotation(Finder *finder, const MsAnnotation *annotation) {
  const MsAnchor *related = NULL;
  for (const MsAnchor *anchor = annotation->anchors;
       anchor < annotation->anchors + annotation->n_anchors; anchor++)
    if (anchor->stage == finder->stage ||
        (!related && anchor->stage->before->header == finder->stage->before->header))
      related = anchor;
  return related ? find_by_identity(finder, related) : find_by_diff(finder, annotation->anchors);
}

MsElement *ms_talk_find_annotations(const MsTalk *talk, const char *source, MsStage *stage) {
  MsElement *elements = g_new0(MsElement, talk->n_annotations + 1);
  if (talk->n_annotations == 0)
    return elements;
  g_autoptr(MsElementPaths) paths = ms_element_paths_new(stage);
  g_autoptr(GArray) bridges = g_array_new(FALSE, FALSE, sizeof(Bridge));
  g_array_set_clear_func(bridges, bridge_clear);
  Finder finder = {source, stage, paths, bridges};
  for (uint32_t i = 0; i < talk->n_annotations; i++)
    elements[i] = find_annotation(&finder, &talk->annotations[i]);
  return elements;
}

static MsMark highlight(MsElement element) {
  static const MsMarkKind kinds[] = {[MS_ELEMENT_BLOCK] = MS_MARK_BLOCK,
                                     [MS_ELEMENT_INSTR] = MS_MARK_ROW,
                                     [MS_ELEMENT_OPERAND] = MS_MARK_OPERAND,
                                     [MS_ELEMENT_EDGE] = MS_MARK_EDGE};
  return (MsMark){.kind = kinds[element.kind],
                  .tone = MS_TONE_ORANGE,
                  .slot = MS_HIGHLIGHT_SLOT,
                  .block = element.block,
                  .to = element.to,
                  .instr = element.instr,
                  .operand = element.operand};
}

void ms_talk_show_annotations(const MsTalk *talk, const MsElement *elements, MsArena *arena,
                              MsViewOptions *options) {
  MsNote *notes = ms_arena_new0(arena, MsNote, options->n_notes + talk->n_annotations);
  MsMark *marks = ms_arena_new0(arena, MsMark, options->n_marks + talk->n_annotations);
  for (uint32_t i = 0; i < options->n_notes; i++)
    notes[i] = options->notes[i];
  for (uint32_t i = 0; i < options->n_marks; i++)
    marks[i] = options->marks[i];
  for (uint32_t i = 0; i < talk->n_annotations; i++) {
    if (elements[i].kind == MS_ELEMENT_NONE)
      continue;
    if (talk->annotations[i].text)
      notes[options->n_notes++] = (MsNote){elements[i], talk->annotations[i].text};
    else
      marks[options->n_marks++] = highlight(elements[i]);
  }
  options->notes = notes;
  options->marks = marks;
}

static void annotate(const MsTalk *talk, const char *source, MsViewSide *graph, MsArena *arena) {
  if (!graph->stage)
    return;
  g_autofree MsElement *elements = ms_talk_find_annotations(talk, source, graph->stage);
  ms_talk_show_annotations(talk, elements, arena, &graph->options);
}

MsView ms_talk_view(const MsTalk *talk, const MsSlide *slide, MsArena *arena) {
  MsView view = slide->view;
  annotate(talk, slide->source, &view.primary, arena);
  annotate(talk, slide->source, &view.compared, arena);
  return view;
}
