#include "talk/edit/ms-slide-field.h"

#include "base/ms-error.h"
#include "base/ms-limits.h"
#include "model/ms-signals.h"
#include "view/slide/text/ms-code-steps.h"
#include "widgets/ms-style.h"

#include <glib/gi18n-lib.h>

#define BINDING_KEY "ms-slide-field"

static bool check_length(const char *text, GError **error) {
  return strlen(text) <= MS_MAX_SLIDE_TEXT_BYTES ||
         ms_fail(error, MS_ERROR_LIMIT, _("the text is longer than the limit of %d bytes"),
                 MS_MAX_SLIDE_TEXT_BYTES);
}

static bool check_lines(const char *text, GError **error) {
  uint32_t n_steps;
  g_autoptr(GArray) ranges = ms_code_steps_read(text, &n_steps, error);
  return ranges != NULL;
}

const MsSlideText ms_slide_title = {offsetof(MsView, title)};
const MsSlideText ms_slide_speaker_notes = {offsetof(MsView, speaker_notes)};
const MsSlideText ms_slide_markdown = {offsetof(MsView, content.text), check_length};
const MsSlideText ms_slide_caption = {offsetof(MsView, content.caption)};
const MsSlideText ms_slide_code = {offsetof(MsView, content.code.text), check_length};
const MsSlideText ms_slide_language = {offsetof(MsView, content.code.language)};
const MsSlideText ms_slide_lines = {offsetof(MsView, content.code.steps), check_lines};

/* The field owns it. */
typedef struct {
  MsDraft *draft;
  const MsSlideText *text;
  GObject *holder; /* The entry, or the view's buffer. */
  char *tooltip;   /* The field's own. */
  bool syncing;
} Binding;

static void binding_free(void *data) {
  Binding *binding = data;
  g_object_unref(binding->draft);
  g_free(binding->tooltip);
  g_free(binding);
}

void ms_slide_forget_layout(MsView *view) {
  view->primary.kept = view->compared.kept = NULL;
}

bool ms_slide_names_talk(const MsTalk *talk, uint32_t index) {
  const MsView *view = &talk->slides[index].view;
  return index == 0 && view->content.kind == MS_SLIDE_TITLE &&
         g_strcmp0(view->title, talk->title) == 0;
}

void ms_slide_edit(MsDraft *draft, const MsView *view, const void *run) {
  const MsSlide *old = ms_draft_peek_slide(draft);
  MsTalk *talk = ms_draft_get_talk(draft);
  uint32_t index = ms_draft_get_slide(draft);
  bool names_talk = ms_slide_names_talk(talk, index);
  g_autoptr(MsTalk) edited =
      ms_talk_splice_slides(talk, index, 1, &(MsSlide){.source = old->source, .view = *view});
  ms_draft_change(draft, names_talk ? ms_talk_retitle(edited, view->title) : ms_talk_ref(edited),
                  run);
}

static void show_error(GtkWidget *field, const Binding *binding, const GError *error) {
  ms_widget_set_class(field, "error", error != NULL);
  ms_widget_set_tooltip(field, error ? error->message : binding->tooltip);
}

/* Setting the same text again would move the cursor of someone who is typing. */
static void draft_changed(GtkWidget *field) {
  Binding *binding = g_object_get_data(G_OBJECT(field), BINDING_KEY);
  const MsSlide *slide = ms_draft_peek_slide(binding->draft);
  if (!slide || binding->syncing)
    return;
  const char *text = G_STRUCT_MEMBER(const char *, &slide->view, binding->text->offset);
  g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
  g_autofree char *shown = NULL;
  g_object_get(binding->holder, "text", &shown, NULL);
  binding->syncing = true;
  if (!g_str_equal(shown, valid))
    g_object_set(binding->holder, "text", valid, NULL);
  binding->syncing = false;
  show_error(field, binding, NULL);
}

static void field_changed(GtkWidget *field) {
  Binding *binding = g_object_get_data(G_OBJECT(field), BINDING_KEY);
  const MsSlide *slide = ms_draft_peek_slide(binding->draft);
  if (!slide || binding->syncing)
    return;
  g_autofree char *text = NULL;
  g_autoptr(GError) error = NULL;
  g_object_get(binding->holder, "text", &text, NULL);
  bool is_fine = !binding->text->check || binding->text->check(text, &error);
  show_error(field, binding, error);
  if (!is_fine)
    return;
  MsView view = slide->view;
  G_STRUCT_MEMBER(const char *, &view, binding->text->offset) = *text ? text : NULL;
  if (!view.content.text != !slide->view.content.text)
    ms_slide_forget_layout(&view);
  binding->syncing = true;
  ms_slide_edit(binding->draft, &view, field);
  binding->syncing = false;
}

void ms_slide_field_bind(GtkWidget *field, MsDraft *draft, const MsSlideText *text) {
  Binding binding = {.draft = g_object_ref(draft),
                     .text = text,
                     .holder = GTK_IS_TEXT_VIEW(field)
                                   ? G_OBJECT(gtk_text_view_get_buffer(GTK_TEXT_VIEW(field)))
                                   : G_OBJECT(field),
                     .tooltip = g_strdup(gtk_widget_get_tooltip_text(field))};
  g_object_set_data_full(G_OBJECT(field), BINDING_KEY, g_memdup2(&binding, sizeof binding),
                         binding_free);
  ms_listen(draft, "changed", draft_changed, field);
  ms_listen(binding.holder, "changed", field_changed, field);
}
