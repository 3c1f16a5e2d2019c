#include "talk/ms-draft.h"

#include "model/ms-signals.h"

struct _MsDraft {
  GObject parent_instance;
  GPtrArray *history; /* Of MsTalk, oldest first. */
  uint32_t now;       /* Those after it can be redone. */
  const void *run;
  MsTalk *saved; /* The version that the file has, or NULL. */
  char *path;
  uint32_t slide;
  MsRecovery *recovery; /* NULL while there is nothing to lose. */
};

G_DEFINE_FINAL_TYPE(MsDraft, ms_draft, G_TYPE_OBJECT)

static unsigned changed_signal;
static unsigned slide_chosen_signal;

MsDraft *ms_draft_new(void) {
  return g_object_new(MS_TYPE_DRAFT, NULL);
}

MsTalk *ms_draft_get_talk(MsDraft *self) {
  return self->history->pdata[self->now];
}

bool ms_draft_is_empty(MsDraft *self) {
  return ms_draft_get_talk(self)->n_slides == 0 && ms_draft_get_talk(self)->n_pins == 0;
}

const char *ms_draft_get_path(MsDraft *self) {
  return self->path;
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
      self->recovery = ms_recovery_new(self->path);
    ms_recovery_keep(self->recovery, talk);
  }
  g_signal_emit(self, changed_signal, 0);
}

static void set_saved(MsDraft *self, MsTalk *talk, const char *path) {
  g_autofree char *old_path = self->path;
  g_autoptr(MsTalk) old = self->saved;
  self->saved = talk ? ms_talk_ref(talk) : NULL;
  self->path = g_strdup(path);
  self->run = NULL;
}

static void start_from(MsDraft *self, MsTalk *talk) {
  ms_talk_ref(talk);
  g_ptr_array_set_size(self->history, 0);
  g_ptr_array_add(self->history, talk);
  self->now = 0;
  self->slide = MS_NO_SLIDE;
  changed(self);
}

void ms_draft_load(MsDraft *self, MsTalk *talk, const char *path) {
  set_saved(self, talk, path);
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
  g_ptr_array_set_size(self->history, (int)self->now);
  g_ptr_array_add(self->history, talk);
  changed(self);
}

void ms_draft_mark_saved(MsDraft *self, MsTalk *talk, const char *path) {
  set_saved(self, talk, path);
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
  travel(self, self->now - 1);
}

void ms_draft_redo(MsDraft *self) {
  travel(self, self->now + 1);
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
  g_ptr_array_unref(self->history);
  g_clear_pointer(&self->saved, ms_talk_unref);
  g_clear_pointer(&self->recovery, ms_recovery_unref);
  g_free(self->path);
  G_OBJECT_CLASS(ms_draft_parent_class)->finalize(object);
}

static void ms_draft_class_init(MsDraftClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = ms_draft_finalize;
  changed_signal = ms_signal_new(klass, "changed");
  slide_chosen_signal = ms_signal_new(klass, "slide-chosen");
}

static void ms_draft_init(MsDraft *self) {
  self->history = g_ptr_array_new_with_free_func((GDestroyNotify)ms_talk_unref);
  g_ptr_array_add(self->history, ms_talk_new(NULL));
  self->slide = MS_NO_SLIDE;
}
