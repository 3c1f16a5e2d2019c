#include "scene/plan/ms-view-options.h"

const char *const ms_form_names[] = {"graph", "listing", "outline", NULL};

static void *copy_array(MsArena *arena, const void *items, size_t count, size_t size) {
  return count ? ms_arena_memdup(arena, items, count * size) : NULL;
}

static MsBlockSet copy_set(MsArena *arena, MsBlockSet set) {
  return (MsBlockSet){set.count, copy_array(arena, set.ids, set.count, sizeof *set.ids)};
}

MsViewOptions ms_view_options_copy(MsArena *arena, const MsViewOptions *options) {
  if (!options)
    return (MsViewOptions){0};
  MsViewOptions copy = *options;
  copy.unfolded = copy_set(arena, copy.unfolded);
  copy.collapsed = copy_set(arena, copy.collapsed);
  copy.only = copy_set(arena, copy.only);

  MsMark *marks = copy_array(arena, copy.marks, copy.n_marks, sizeof *marks);
  for (uint32_t i = 0; i < copy.n_marks; i++)
    marks[i].text = ms_arena_strdup(arena, marks[i].text);
  MsGutterCell *gutter = copy_array(arena, copy.gutter, copy.n_gutter, sizeof *gutter);
  for (uint32_t i = 0; i < copy.n_gutter; i++)
    gutter[i].text = ms_arena_strdup(arena, gutter[i].text);
  MsNote *notes = copy_array(arena, copy.notes, copy.n_notes, sizeof *notes);
  for (uint32_t i = 0; i < copy.n_notes; i++)
    notes[i].text = ms_arena_strdup(arena, notes[i].text);
  copy.marks = marks;
  copy.gutter = gutter;
  copy.notes = notes;
  return copy;
}

bool ms_block_set_has(MsBlockSet set, MsBlockId id) {
  for (uint32_t i = 0; i < set.count; i++)
    if (set.ids[i] == id)
      return true;
  return false;
}

MsBlockSet ms_block_set_toggle(MsArena *arena, MsBlockSet set, MsBlockId id) {
  MsBlockId *ids = ms_arena_new0(arena, MsBlockId, set.count + 1);
  uint32_t count = 0;
  for (uint32_t i = 0; i < set.count; i++)
    if (set.ids[i] != id)
      ids[count++] = set.ids[i];
  if (count == set.count)
    ids[count++] = id;
  return (MsBlockSet){count, ids};
}
