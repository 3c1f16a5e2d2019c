#include "review/ms-divergence.h"

#include "diff/ms-align.h"
#include "diff/ms-diff.h"
#include "diff/ms-text-diff.h"
#include "timeline/ms-entries.h"

/* One pipeline, as far as it has been walked. */
typedef struct {
  const MsTimeline *timeline;
  MsStretch stretch;    /* The latest. */
  size_t culprit;       /* The first entry of that which changed the function, or MS_NO_ENTRY. */
  MsFunction *function; /* As it is after that. */
} Walk;

static void walk_clear(Walk *walk) {
  g_clear_pointer(&walk->function, ms_function_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Walk, walk_clear)

static bool advance(Walk *walk, size_t end, GError **error) {
  walk->stretch = (MsStretch){walk->stretch.end, end};
  walk->culprit = MS_NO_ENTRY;
  for (size_t entry = end; entry-- > walk->stretch.start;)
    if (entry == 0 || walk->timeline->entries[entry].about.changed)
      walk->culprit = entry;
  if (walk->culprit == MS_NO_ENTRY)
    return true;
  walk_clear(walk);
  walk->function = ms_timeline_read(walk->timeline, end - 1, error);
  return walk->function != NULL;
}

static bool have_parted(const Walk *base, const Walk *head, bool ignore_flags) {
  if (base->culprit == MS_NO_ENTRY && head->culprit == MS_NO_ENTRY)
    return false;
  g_autoptr(MsStage) stage = ms_diff(base->function, head->function, NULL, MS_RECORD_EDITS_ONLY);
  return ms_stage_differs(stage, ignore_flags);
}

static uint64_t *list_passes(const Walk *walk) {
  uint64_t *keys = g_new(uint64_t, walk->timeline->n_entries);
  /* The first entries meet whatever their names: each is where its timeline starts. */
  for (size_t entry = 0; entry < walk->timeline->n_entries; entry++)
    keys[entry] = entry == 0 ? 0 : ms_key_of_text(walk->timeline->entries[entry].about.pass);
  return keys;
}

/* The numbers of entries done at which to compare: ahead of and after each pass that both run. */
static GArray *list_meetings(const Walk *base, const Walk *head) {
  g_autofree uint64_t *base_keys = list_passes(base);
  g_autofree uint64_t *head_keys = list_passes(head);
  g_autoptr(GArray) shared =
      ms_align((MsKeys){base_keys, base->timeline->n_entries},
               (MsKeys){head_keys, head->timeline->n_entries}, MS_ALIGN_IN_ORDER);
  GArray *meetings = g_array_new(false, false, sizeof(MsPair));
  for (uint32_t i = 0; i < shared->len; i++) {
    MsPair pair = g_array_index(shared, MsPair, i);
    g_array_append_val(meetings, pair);
    g_array_append_vals(meetings, &(MsPair){pair.before + 1, pair.after + 1}, 1);
  }
  return g_array_append_vals(meetings,
                             &(MsPair){base->timeline->n_entries, head->timeline->n_entries}, 1);
}

bool ms_divergence_find(const MsTimeline *base_timeline, const MsTimeline *head_timeline,
                        bool ignore_flags, MsDivergence *divergence, GError **error) {
  g_auto(Walk) base = {.timeline = base_timeline};
  g_auto(Walk) head = {.timeline = head_timeline};
  g_autoptr(GArray) meetings = list_meetings(&base, &head);

  for (uint32_t i = 0; i < meetings->len; i++) {
    MsPair meeting = g_array_index(meetings, MsPair, i);
    if (!advance(&base, meeting.before, error) || !advance(&head, meeting.after, error))
      return false;
    if (have_parted(&base, &head, ignore_flags))
      break;
  }
  const Walk *blamed = head.culprit != MS_NO_ENTRY ? &head : &base;
  *divergence = (MsDivergence){.base = base.stretch, .head = head.stretch};
  if (blamed->culprit != MS_NO_ENTRY)
    divergence->pass = ms_entry_label(&blamed->timeline->entries[blamed->culprit]);
  return true;
}
