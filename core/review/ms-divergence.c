#include "review/ms-divergence.h"

#include "diff/ms-align.h"
#include "diff/ms-diff.h"
#include "diff/ms-listing.h"

#define NO_ENTRY SIZE_MAX

/* One pipeline, as far as it has been walked. */
typedef struct {
  MsTrack track;
  size_t n_entries;
  MsStretch stretch;    /* The latest. */
  size_t culprit;       /* The first entry of that which changed the function, or NO_ENTRY. */
  MsFunction *function; /* As it is after that. */
} Walk;

static void walk_clear(Walk *walk) {
  g_clear_pointer(&walk->function, ms_function_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Walk, walk_clear)

MsFunction *ms_track_read(MsTrack track, size_t n_entries, GError **error) {
  return ms_source_read_function(track.source, track.function, n_entries - 1, error);
}

static MsSourceEntry entry_of(const Walk *walk, size_t entry) {
  return ms_source_entry(walk->track.source, walk->track.function, entry);
}

static bool advance(Walk *walk, size_t end, GError **error) {
  walk->stretch = (MsStretch){walk->stretch.end, end};
  walk->culprit = NO_ENTRY;
  for (size_t entry = end; entry-- > walk->stretch.start;)
    if (entry == 0 || entry_of(walk, entry).changed)
      walk->culprit = entry;
  if (walk->culprit == NO_ENTRY)
    return true;
  walk_clear(walk);
  walk->function = ms_track_read(walk->track, end, error);
  return walk->function != NULL;
}

static bool have_parted(const Walk *base, const Walk *head, bool ignore_flags) {
  if (base->culprit == NO_ENTRY && head->culprit == NO_ENTRY)
    return false;
  g_autoptr(MsStage) stage = ms_diff(base->function, head->function, NULL, MS_RECORD_EDITS_ONLY);
  return ms_stage_differs(stage, ignore_flags);
}

static uint64_t *list_passes(const Walk *walk) {
  uint64_t *keys = g_new(uint64_t, walk->n_entries);
  /* The first entries meet whatever their names: each is where its timeline starts. */
  for (size_t entry = 0; entry < walk->n_entries; entry++)
    keys[entry] = entry == 0 ? 0 : ms_key_of_text(entry_of(walk, entry).pass);
  return keys;
}

/* The numbers of entries done at which to compare: ahead of and after each pass that both run. */
static GArray *list_meetings(const Walk *base, const Walk *head) {
  g_autofree uint64_t *base_keys = list_passes(base);
  g_autofree uint64_t *head_keys = list_passes(head);
  g_autoptr(GArray) shared = ms_align((MsKeys){base_keys, base->n_entries},
                                      (MsKeys){head_keys, head->n_entries}, MS_ALIGN_IN_ORDER);
  GArray *meetings = g_array_new(false, false, sizeof(MsPair));
  for (uint32_t i = 0; i < shared->len; i++) {
    MsPair pair = g_array_index(shared, MsPair, i);
    g_array_append_val(meetings, pair);
    g_array_append_vals(meetings, &(MsPair){pair.before + 1, pair.after + 1}, 1);
  }
  return g_array_append_vals(meetings, &(MsPair){base->n_entries, head->n_entries}, 1);
}

static char *name_culprit(const Walk *walk) {
  if (walk->culprit == NO_ENTRY)
    return NULL;
  MsSourceEntry entry = entry_of(walk, walk->culprit);
  return entry.instance > 0 ? g_strdup_printf("%s,%u", entry.pass, entry.instance)
                            : g_strdup(entry.pass);
}

bool ms_divergence_find(MsTrack base_track, MsTrack head_track, bool ignore_flags,
                        MsDivergence *divergence, GError **error) {
  g_auto(Walk) base = {base_track, ms_source_n_entries(base_track.source, base_track.function)};
  g_auto(Walk) head = {head_track, ms_source_n_entries(head_track.source, head_track.function)};
  g_autoptr(GArray) meetings = list_meetings(&base, &head);

  for (uint32_t i = 0; i < meetings->len; i++) {
    MsPair meeting = g_array_index(meetings, MsPair, i);
    if (!advance(&base, meeting.before, error) || !advance(&head, meeting.after, error))
      return false;
    if (have_parted(&base, &head, ignore_flags))
      break;
  }
  *divergence = (MsDivergence){base.stretch, head.stretch,
                               name_culprit(head.culprit != NO_ENTRY ? &head : &base)};
  return true;
}
