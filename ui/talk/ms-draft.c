#include "talk/ms-draft.h"

#include "model/ms-signals.h"

/* One entry of the history. Owns its members. */
typedef struct {
  MsTalk *talk;
  MsStage *stage; /* NULL unless the change that led here was to the blocks shown alone. */
  MsBlockSet alone_before;
  MsBlockSet alone;
} Version;

struct _MsDraft {
  GObject parent_instance;
  GArray *history; /* Of Version, oldest first. */
  uint32_t now;    /* Those after it can be redone. */
  const void *run;
  MsTalk *saved; /* The version that the file has, or NULL. */
  char *path;
  char *digest;
  uint32_t slide;
  MsRecovery *recovery; /* NULL while there is nothing to lose. */
};

G_DEFINE_FINAL_TYPE(MsDraft, ms_draft, G_TYPE_OBJECT)

static unsigned changed_signal;
static unsigned slide_chosen_signal;
static unsigned alone_signal;

static void version_clear(void *data) {
  Version *version = data;
  ms_talk_unref(version->talk);
  g_clear_pointer(&version->stage, ms_stage_unref);
  g_free((void *)version->alone_before.ids);
  g_free((void *)version->alone.ids);
}

static const Version *present_version(MsDraft *self) {
  return &g_array_index(self->history, Version, self->now);
}

/* It replaces the version at `now`, and those that could be redone. */
static void put_version(MsDraft *self, Version version) {
  g_array_append_val(g_array_set_size(self->history, self->now), version);
}

MsDraft *ms_draft_new(void) {
  return g_object_new(MS_TYPE_DRAFT, NULL);
}

MsTalk *ms_draft_get_talk(MsDraft *self) {
  return present_version(self)->talk;
}

bool ms_draft_is_empty(MsDraft *self) {
  return ms_draft_get_talk(self)->n_slides == 0 && ms_draft_get_talk(self)->n_annotations == 0;
}

const char *ms_draft_get_path(MsDraft *self) {
  return self->path;
}

MsTalkOrigin ms_draft_get_origin(MsDraft *self) {
  return (MsTalkOrigin){.path = self->path, .digest = self->digest};
}

bool ms_draft_is_modified(MsDraft *self) {
  return ms_draft_get_talk(self) != self->saved && (self->path || !ms_draft_is_empty(self));
}

void ms_draft_abandon(MsDraft *self) {
  if (self->recovery)
    ms_recovery_discard(self->recovery);
  g_clear_pointer(&self->recovery, ms_recovery_unref);
}

static void changed(MsDraft *self) {
  MsTalk *talk = ms_draft_get_talk(self);
  if (self->slide != MS_NO_SLIDE && self->slide >= talk->n_slides)
    self->slide = talk->n_slides > 0 ? talk->n_slides - 1 : MS_NO_SLIDE;
  if (!ms_draft_is_modified(self)) {
    ms_draft_abandon(self);
  } else {
    if (!self->recovery)
      self->recovery = ms_recovery_new(ms_draft_get_origin(self));
    ms_recovery_keep(self->recovery, talk);
  }
  g_signal_emit(self, changed_signal, 0);
}

static void set_saved(MsDraft *self, MsTalk *talk, MsTalkOrigin origin) {
  G_GNUC_UNUSED g_autofree char *old_path = self->path;
  G_GNUC_UNUSED g_autofree char *old_digest = self->digest;
  G_GNUC_UNUSED g_autoptr(MsTalk) old = self->saved;
  self->saved = talk ? ms_talk_ref(talk) : NULL;
  self->path = g_strdup(origin.path);
  self->digest = g_strdup(origin.digest);
  self->run = NULL;
}

static void start_from(MsDraft *self, MsTalk *talk) {
  self->now = 0;
  put_version(self, (Version){ms_talk_ref(talk)});
  self->slide = MS_NO_SLIDE;
  changed(self);
}

void ms_draft_load(MsDraft *self, MsTalk *talk, MsTalkOrigin origin) {
  set_saved(self, talk, origin);
  start_from(self, talk);
}

void ms_draft_recover(MsDraft *self, MsTalk *talk, MsRecovery *recovery) {
  ms_draft_abandon(self);
  self->recovery = recovery;
  set_saved(self, NULL, ms_recovery_get_origin(recovery));
  start_from(self, talk);
}

void ms_draft_change(MsDraft *self, MsTalk *talk, const void *run) {
  self->now += !run || run != self->run;
  self->run = run;
  put_version(self, (Version){talk});
  changed(self);
}

static MsBlockSet copy_blocks(MsBlockSet blocks) {
  return (MsBlockSet){blocks.count, g_memdup2(blocks.ids, blocks.count * sizeof *blocks.ids)};
}

void ms_draft_show_alone(MsDraft *self, MsStage *stage, MsBlockSet from, MsBlockSet to) {
  Version version = {ms_talk_ref(ms_draft_get_talk(self)), ms_stage_ref(stage), copy_blocks(from),
                     copy_blocks(to)};
  self->now++;
  self->run = NULL;
  put_version(self, version);
  g_signal_emit(self, alone_signal, 0, &version.alone, stage);
}

void ms_draft_mark_saved(MsDraft *self, MsTalk *talk, MsTalkOrigin origin) {
  set_saved(self, talk, origin);
  ms_draft_abandon(
      self); /* Changes made while it was being saved get a copy with the new origin. */
  changed(self);
}

bool ms_draft_can_undo(MsDraft *self) {
  return self->now > 0;
}

bool ms_draft_can_redo(MsDraft *self) {
  return self->now + 1 < self->history->len;
}

static void travel(MsDraft *self, uint32_t to) {
  self->now = to;
  self->run = NULL;
  changed(self);
}

void ms_draft_undo(MsDraft *self) {
  Version undone = *present_version(self);
  travel(self, self->now - 1);
  if (undone.stage)
    g_signal_emit(self, alone_signal, 0, &undone.alone_before, undone.stage);
}

void ms_draft_redo(MsDraft *self) {
  travel(self, self->now + 1);
  Version redone = *present_version(self);
  if (redone.stage)
    g_signal_emit(self, alone_signal, 0, &redone.alone, redone.stage);
}

uint32_t ms_draft_get_slide(MsDraft *self) {
  return self->slide;
}

const MsSlide *ms_draft_peek_slide(MsDraft *self) {
  return self->slide == MS_NO_SLIDE ? NULL : &ms_draft_get_talk(self)->slides[self->slide];
}

void ms_draft_choose_slide(MsDraft *self, uint32_t slide, bool show) {
  self->slide = slide < ms_draft_get_talk(self)->n_slides ? slide : MS_NO_SLIDE;
  self->run = NULL;
  g_signal_emit(self, changed_signal, 0);
  if (show && self->slide != MS_NO_SLIDE)
    g_signal_emit(self, slide_chosen_signal, 0);
}

static void ms_draft_finalize(GObject *object) {
  MsDraft *self = MS_DRAFT(object);
  g_array_unref(self->history);
  g_clear_pointer(&self->saved, ms_talk_unref);
  g_clear_pointer(&self->recovery, ms_recovery_unref);
  g_free(self->path);
  g_free(self->digest);
  G_OBJECT_CLASS(ms_draft_parent_class)->finalize(object);
}

static void ms_draft_class_init(MsDraftClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = ms_draft_finalize;
  changed_signal = ms_signal_new(klass, "changed");
  slide_chosen_signal = ms_signal_new(klass, "slide-chosen");
  alone_signal = g_signal_new("alone", MS_TYPE_DRAFT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_POINTER);
}

static void ms_draft_init(MsDraft *self) {
  self->history = g_array_new(FALSE, FALSE, sizeof(Version));
  g_array_set_clear_func(self->history, version_clear);
  put_version(self, (Version){ms_talk_new(NULL)});
  self->slide = MS_NO_SLIDE;
}
