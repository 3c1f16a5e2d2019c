#include "talk/ms-pins.h"

#include "talk/ms-places.h"
#include "timeline/diff/ms-diff.h"

/* Carries spots from one function to another that was read apart from it, as after a reload. The
 * diff gives the second's text the first's identities, and a name is the same in both. */
typedef struct {
  const MsFunction *from;
  const MsFunction *to;
  MsPlaces *spelling;
  MsPlaces *reading;
} Bridge;

typedef struct {
  const char *source;
  MsStage *stage;
  MsPlaces *places;
  GArray *bridges;
} Finder;

static void bridge_clear(void *data) {
  ms_places_free(((Bridge *)data)->spelling);
  ms_places_free(((Bridge *)data)->reading);
}

static MsPlaces *places_in(MsFunction *function) {
  g_autoptr(MsStage) alone = ms_stage_new_input(function);
  return ms_places_new(alone);
}

static const Bridge *find_bridge(Finder *finder, MsFunction *from, MsFunction *to) {
  for (uint32_t i = 0; i < finder->bridges->len; i++) {
    const Bridge *bridge = &g_array_index(finder->bridges, Bridge, i);
    if (bridge->from == from && bridge->to == to)
      return bridge;
  }
  g_autoptr(MsStage) diff = ms_diff(from, to, NULL, MS_RECORD_EDITS_ONLY);
  Bridge bridge = {from, to, places_in(diff->after), places_in(to)};
  g_array_append_val(finder->bridges, bridge);
  return &g_array_index(finder->bridges, Bridge, finder->bridges->len - 1);
}

static MsSpot carry(Finder *finder, MsFunction *from, MsFunction *to, MsSpot spot) {
  const Bridge *bridge = find_bridge(finder, from, to);
  g_autofree char *name = ms_places_spell(bridge->spelling, spot);
  return name ? ms_places_read(bridge->reading, name) : (MsSpot){0};
}

static MsSpot find_by_diff(Finder *finder, const MsAnchor *anchor) {
  const MsStage *stage = finder->stage;
  if (g_strcmp0(anchor->source, finder->source) != 0 ||
      !g_str_equal(anchor->stage->before->name, stage->before->name))
    return (MsSpot){0};
  MsSpot spot = carry(finder, anchor->stage->before, stage->before, anchor->spot);
  return spot.kind ? spot : carry(finder, anchor->stage->after, stage->after, anchor->spot);
}

static bool is_made_by_built_in_pass(const MsStage *stage, MsInstrId id) {
  return stage->revision && id >= stage->before->n_instr_ids;
}

/* Two passes, or two revisions, that start from one function give the same identities to the
 * different instructions that they make. */
static bool is_namesake(const Finder *finder, const MsAnchor *anchor, MsSpot spot) {
  if (!ms_spot_has_instr(spot) || anchor->stage == finder->stage ||
      (!is_made_by_built_in_pass(anchor->stage, spot.instr) &&
       !is_made_by_built_in_pass(finder->stage, spot.instr)))
    return false;
  g_autoptr(MsPlaces) home = ms_places_new(anchor->stage);
  const MsInstr *pinned = ms_places_instr(home, spot.instr);
  const MsInstr *found = ms_places_instr(finder->places, spot.instr);
  bool inherited = spot.instr < finder->stage->before->n_instr_ids && found->line == 0;
  return !inherited && (!pinned || spot.block != anchor->spot.block ||
                        !g_str_equal(pinned->opcode, found->opcode));
}

static MsSpot find_by_identity(const Finder *finder, const MsAnchor *anchor) {
  g_autofree char *name = ms_places_spell(finder->places, anchor->spot);
  MsSpot spot = name ? ms_places_read(finder->places, name) : (MsSpot){0};
  return is_namesake(finder, anchor, spot) ? (MsSpot){0} : spot;
}

/* Functions that share a header are moments of one function, and agree on identities. */
static MsSpot find_pin(Finder *finder, const MsPin *pin) {
  const MsAnchor *related = NULL;
  for (const MsAnchor *anchor = pin->anchors; anchor < pin->anchors + pin->n_anchors; anchor++)
    if (anchor->stage == finder->stage ||
        (!related && anchor->stage->before->header == finder->stage->before->header))
      related = anchor;
  return related ? find_by_identity(finder, related) : find_by_diff(finder, pin->anchors);
}

MsSpot *ms_talk_find_pins(const MsTalk *talk, const char *source, MsStage *stage) {
  MsSpot *spots = g_new0(MsSpot, talk->n_pins + 1);
  if (talk->n_pins == 0)
    return spots;
  g_autoptr(MsPlaces) places = ms_places_new(stage);
  g_autoptr(GArray) bridges = g_array_new(FALSE, FALSE, sizeof(Bridge));
  g_array_set_clear_func(bridges, bridge_clear);
  Finder finder = {source, stage, places, bridges};
  for (uint32_t i = 0; i < talk->n_pins; i++)
    spots[i] = find_pin(&finder, &talk->pins[i]);
  return spots;
}

static MsMark highlight(MsSpot spot) {
  static const MsMarkKind kinds[] = {[MS_SPOT_BLOCK] = MS_MARK_BLOCK,
                                     [MS_SPOT_INSTR] = MS_MARK_ROW,
                                     [MS_SPOT_OPERAND] = MS_MARK_OPERAND,
                                     [MS_SPOT_EDGE] = MS_MARK_EDGE};
  return (MsMark){.kind = kinds[spot.kind],
                  .tone = MS_TONE_ORANGE,
                  .slot = MS_HIGHLIGHT_SLOT,
                  .block = spot.block,
                  .to = spot.to,
                  .instr = spot.instr,
                  .operand = spot.operand};
}

void ms_talk_show_pins(const MsTalk *talk, const MsSpot *spots, MsArena *arena,
                       MsViewOptions *options) {
  MsNote *notes = ms_arena_new0(arena, MsNote, options->n_notes + talk->n_pins);
  MsMark *marks = ms_arena_new0(arena, MsMark, options->n_marks + talk->n_pins);
  for (uint32_t i = 0; i < options->n_notes; i++)
    notes[i] = options->notes[i];
  for (uint32_t i = 0; i < options->n_marks; i++)
    marks[i] = options->marks[i];
  for (uint32_t i = 0; i < talk->n_pins; i++) {
    if (spots[i].kind == MS_SPOT_NONE)
      continue;
    if (talk->pins[i].text)
      notes[options->n_notes++] = (MsNote){spots[i], talk->pins[i].text};
    else
      marks[options->n_marks++] = highlight(spots[i]);
  }
  options->notes = notes;
  options->marks = marks;
}

static void pin_up(const MsTalk *talk, const char *source, MsClipGraph *graph, MsArena *arena) {
  if (!graph->stage)
    return;
  g_autofree MsSpot *spots = ms_talk_find_pins(talk, source, graph->stage);
  ms_talk_show_pins(talk, spots, arena, &graph->options);
}

MsClip ms_talk_clip(const MsTalk *talk, const MsSlide *slide, MsArena *arena) {
  MsClip clip = slide->clip;
  pin_up(talk, slide->source, &clip.graph, arena);
  pin_up(talk, slide->source, &clip.compared, arena);
  return clip;
}
