/* The step that changes stack objects, constants and jump tables. */
#include "diff/script/ms-script.h"

#include <glib/gi18n-lib.h>

enum {
  OBJECTS_TO_NAME = 3
};

/* A few words: "%stack.0: size 8 → size 16". */
static char *summarize(MsWording *wording, const MsObjectPair *pair) {
  g_autofree char *name = ms_object_name(pair->new ? pair->new : pair->old);
  if (!pair->old || !pair->new)
    return g_strdup_printf(pair->new ? C_("object", "%s is added") : C_("object", "%s is removed"),
                           name);
  g_autofree char *change = ms_describe_object_change(wording, pair->old, pair->new);
  return g_strdup_printf("%s: %s", name, change);
}

static void add_fact(MsRecorder *recorder, const char *label, const MsObject *object) {
  g_autofree char *text = object ? ms_object_to_string(object) : NULL;
  if (text)
    ms_recorder_fact(recorder, label, MS_TONE_NEUTRAL, "%s", text);
}

static const char *title_format(const MsStage *stage, uint32_t count) {
  uint32_t n_new = 0;
  for (uint32_t i = 0; i < stage->n_object_pairs; i++)
    n_new += !stage->object_pairs[i].old && stage->object_pairs[i].new->kind == MS_OBJECT_STACK;
  return n_new == count
             ? g_dngettext(GETTEXT_PACKAGE, "%u stack object is added",
                           "%u stack objects are added", count)
             : g_dngettext(GETTEXT_PACKAGE, "%u object changes", "%u objects change", count);
}

static void describe(MsRecorder *recorder, MsWording *wording, MsBlockId entry, uint32_t count) {
  uint32_t n_named = 0;
  for (const MsObjectPair *pair = wording->stage->object_pairs;
       n_named < MIN(count, OBJECTS_TO_NAME); pair++) {
    if (!pair->differs)
      continue;
    n_named++;
    g_autofree char *summary = summarize(wording, pair);
    ms_recorder_say(recorder, "%s.", summary);
    add_fact(recorder, pair->new ? _("Before") : _("Removed"), pair->old);
    add_fact(recorder, pair->old ? _("After") : _("Added"), pair->new);
    /* Objects have no place in the graph, so their changes stand at its top. */
    ms_recorder_mark(recorder, &(MsMark){.kind = MS_MARK_BADGE,
                                         .tone = MS_TONE_BLUE,
                                         .lasting = true,
                                         .slot = n_named,
                                         .block = entry,
                                         .text = n_named == OBJECTS_TO_NAME && count > n_named
                                                     ? ms_arena_printf(ms_recorder_arena(recorder),
                                                                       "+%u", count - n_named + 1)
                                                     : summary});
    if (count == 1)
      ms_recorder_title(recorder, "%s", summary);
  }
  if (count > 1)
    ms_recorder_title(recorder, title_format(wording->stage, count), count);
  if (count > n_named)
    ms_recorder_say(recorder,
                    g_dngettext(GETTEXT_PACKAGE, "%u more edit follows.", "%u more edits follow.",
                                count - n_named),
                    count - n_named);
}

void ms_script_write_objects(MsScript *script) {
  const MsStage *target = script->wording.stage;
  uint32_t count = 0;
  for (uint32_t i = 0; i < target->n_object_pairs; i++)
    count += target->object_pairs[i].differs;
  if (count == 0 || !ms_recorder_explains(script->recorder))
    return;
  ms_recorder_phase(script->recorder, _("Stack and constants"));
  ms_script_step(script, "objects", script->first_block, MS_NO_ID);
  describe(script->recorder, &script->wording, script->first_block, count);
}
