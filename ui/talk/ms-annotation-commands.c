/* The commands that add notes, highlight, show blocks alone, and undo. */
#include "talk/ms-talk-feature.h"

#include "export/ms-window-view.h"
#include "talk/edit/ms-text-question.h"
#include "talk/ms-annotations.h"

#include <glib/gi18n-lib.h>

static MsSelection selection_of(const MsTalkFeature *self) {
  return ms_display_get_selection(ms_window_get_display(self->window));
}

static bool has_selection(void *data) {
  MsSelection selection = selection_of(data);
  return selection.stage && selection.element.kind != MS_ELEMENT_NONE;
}

/* A note being written. The window is modal to it, so the talk cannot change meanwhile. */
typedef struct {
  MsDraft *draft;
  MsTalk *before;
  MsAnchor anchor;
  /* Which of the talk's it is, or else which of the slide's own. Both are MS_NO_ID for a new one.
   */
  uint32_t annotation;
  uint32_t own_note;
  uint32_t slide;             /* The slide in hand, if it shows the stage; else MS_NO_SLIDE. */
  GtkCheckButton *slide_only; /* NULL without such a slide. */
} NoteEdit;

static void note_edit_free(void *data, GClosure *closure) {
  NoteEdit *edit = data;
  g_object_unref(edit->draft);
  ms_talk_unref(edit->before);
  ms_stage_unref(edit->anchor.stage);
  g_free((char *)edit->anchor.source);
  g_free(edit);
}

static MsViewSide *side_with(MsView *view, const MsStage *stage) {
  return view->primary.stage == stage    ? &view->primary
         : view->compared.stage == stage ? &view->compared
                                         : NULL;
}

/* `text` is NULL to remove the talk's note, if that is what is being edited. */
static MsTalk *with_talk_note(const NoteEdit *edit, const char *text) {
  const MsTalk *talk = edit->before;
  bool exists = edit->annotation != MS_NO_ID;
  MsAnnotation annotation =
      exists ? talk->annotations[edit->annotation] : (MsAnnotation){NULL, 1, &edit->anchor};
  annotation.text = text;
  return ms_talk_splice_annotations(talk, exists ? edit->annotation : talk->n_annotations, exists,
                                    text ? &annotation : NULL);
}

/* The same for the slide's own note. */
static MsTalk *with_own_note(MsTalk *talk, const NoteEdit *edit, const char *text) {
  if (!text && edit->own_note == MS_NO_ID)
    return ms_talk_ref(talk);
  MsSlide slide = talk->slides[edit->slide];
  MsViewOptions *options = &side_with(&slide.view, edit->anchor.stage)->options;
  g_autoptr(GArray) notes = g_array_new(FALSE, FALSE, sizeof(MsNote));
  g_array_append_vals(notes, options->notes, options->n_notes);
  if (edit->own_note != MS_NO_ID)
    g_array_remove_index(notes, edit->own_note);
  if (text)
    g_array_append_vals(notes, &(MsNote){.element = edit->anchor.element, .text = text}, 1);
  options->n_notes = notes->len;
  options->notes = (const void *)notes->data;
  return ms_talk_splice_slides(talk, edit->slide, 1, &slide);
}

static void note_answered(AdwMessageDialog *dialog, const char *response, NoteEdit *edit) {
  g_autofree char *text = ms_text_question_answer(dialog);
  bool exists = edit->annotation != MS_NO_ID || edit->own_note != MS_NO_ID;
  bool keeps = g_str_equal(response, "accept") && *text;
  if (g_str_equal(response, "cancel") || (!exists && !keeps) ||
      edit->before != ms_draft_get_talk(edit->draft))
    return;
  bool is_own = edit->slide_only && gtk_check_button_get_active(edit->slide_only);
  g_autoptr(MsTalk) talk = with_talk_note(edit, keeps && !is_own ? text : NULL);
  ms_draft_change(edit->draft, with_own_note(talk, edit, keeps && is_own ? text : NULL), NULL);
}

static bool is_same_place(MsElement a, MsElement b) {
  return ms_element_has_instr(a) ? a.kind == b.kind && a.instr == b.instr : ms_element_equal(a, b);
}

/* Returns the text of the slide's own note at the anchor, or NULL. */
static const char *offer_slide(NoteEdit *edit) {
  const MsSlide *slide = ms_draft_peek_slide(edit->draft);
  MsView view = slide ? slide->view : (MsView){0};
  const MsViewSide *side = side_with(&view, edit->anchor.stage);
  if (!side)
    return NULL;
  edit->slide = ms_draft_get_slide(edit->draft);
  for (uint32_t i = 0; i < side->options.n_notes; i++)
    if (is_same_place(side->options.notes[i].element, edit->anchor.element))
      edit->own_note = i;
  g_autofree char *label = g_strdup_printf(_("_Only on slide %u"), edit->slide + 1);
  edit->slide_only = GTK_CHECK_BUTTON(gtk_check_button_new_with_mnemonic(label));
  gtk_check_button_set_active(edit->slide_only, edit->own_note != MS_NO_ID);
  return edit->own_note == MS_NO_ID ? NULL : side->options.notes[edit->own_note].text;
}

static void edit_note(void *data) {
  MsTalkFeature *self = data;
  MsSelection selection = selection_of(self);
  MsElement element = selection.element;
  if (element.kind == MS_ELEMENT_OPERAND)
    element = ms_element_instr(element.block, element.instr);
  NoteEdit *edit = g_new(NoteEdit, 1);
  *edit = (NoteEdit){.draft = g_object_ref(self->draft),
                     .before = ms_talk_ref(ms_draft_get_talk(self->draft)),
                     .anchor = {g_strdup(ms_projector_get_source(self->projector, selection.stage)),
                                ms_stage_ref(selection.stage), element},
                     .annotation = MS_NO_ID,
                     .own_note = MS_NO_ID,
                     .slide = MS_NO_SLIDE};
  const char *text = offer_slide(edit);
  if (!text)
    edit->annotation =
        ms_projector_find_annotation(self->projector, selection.stage, element, true);
  if (edit->annotation != MS_NO_ID)
    text = edit->before->annotations[edit->annotation].text;

  MsTextQuestion question = {.heading = _("Note"),
                             .text = text,
                             .accept = _("_Pin"),
                             .destroy = text ? _("_Remove") : NULL,
                             .below = (GtkWidget *)edit->slide_only};
  g_signal_connect_data(ms_text_question_ask(GTK_WINDOW(self->window), &question), "response",
                        G_CALLBACK(note_answered), edit, note_edit_free, 0);
}

static void toggle_highlight(void *data) {
  MsTalkFeature *self = data;
  MsSelection selection = selection_of(self);
  const MsTalk *talk = ms_draft_get_talk(self->draft);
  uint32_t existing =
      ms_projector_find_annotation(self->projector, selection.stage, selection.element, false);
  MsAnchor anchor = {ms_projector_get_source(self->projector, selection.stage), selection.stage,
                     selection.element};
  ms_draft_change(self->draft,
                  existing == MS_NO_ID
                      ? ms_talk_splice_annotations(talk, talk->n_annotations, 0,
                                                   &(MsAnnotation){NULL, 1, &anchor})
                      : ms_talk_splice_annotations(talk, existing, 1, NULL),
                  NULL);
}

static MsBlockSet with_block(MsArena *arena, MsBlockSet set, MsBlockId block) {
  return ms_block_set_has(set, block) ? set : ms_block_set_toggle(arena, set, block);
}

static bool shows_some_alone(void *data) {
  const MsTalkFeature *self = data;
  return ms_talk_feature_has_graph(data) &&
         ms_canvas_get_options(ms_window_get_canvas(self->window, 0))->only.count > 0;
}

/* The blocks that are highlighted or have something highlighted, and the selected ones. */
static MsBlockSet picked_blocks(MsTalkFeature *self, MsArena *arena) {
  MsBlockSet blocks = ms_window_get_selected_blocks(self->window, arena);
  const MsViewOptions *options = ms_canvas_get_options(ms_window_get_canvas(self->window, 0));
  for (uint32_t i = 0; i < options->n_marks; i++) {
    const MsMark *mark = &options->marks[i];
    if (mark->slot == MS_HIGHLIGHT_SLOT)
      blocks = with_block(arena, blocks, mark->block);
    if (mark->slot == MS_HIGHLIGHT_SLOT && mark->kind == MS_MARK_EDGE)
      blocks = with_block(arena, blocks, mark->to);
  }
  return blocks;
}

static void toggle_alone(void *data) {
  MsTalkFeature *self = data;
  g_autoptr(MsArena) arena = ms_arena_new();
  MsBlockSet now = ms_canvas_get_options(ms_window_get_canvas(self->window, 0))->only;
  MsBlockSet next = now.count > 0 ? (MsBlockSet){0} : picked_blocks(self, arena);
  if (now.count + next.count == 0)
    ms_window_toast(self->window,
                    _("Select a block, or highlight several with M, to show them alone"));
  else
    ms_draft_show_alone(self->draft, ms_display_get_stage(ms_window_get_display(self->window)), now,
                        next);
}

static bool can_undo(void *data) {
  return ms_draft_can_undo(((MsTalkFeature *)data)->draft);
}

static bool can_redo(void *data) {
  return ms_draft_can_redo(((MsTalkFeature *)data)->draft);
}

static void undo(void *data) {
  ms_draft_undo(((MsTalkFeature *)data)->draft);
  ms_talk_feature_follow_slide(data);
}

static void redo(void *data) {
  ms_draft_redo(((MsTalkFeature *)data)->draft);
  ms_talk_feature_follow_slide(data);
}

static const MsCommand commands[] = {
    {"note", N_("Note…"), "t", MS_TOPIC_TALK, MS_MENU_GRAPH | MS_MENU_TALK, edit_note,
     has_selection},
    {"highlight", N_("Highlight"), "m", MS_TOPIC_TALK, MS_MENU_GRAPH | MS_MENU_TALK,
     toggle_highlight, has_selection},
    {"show-alone", N_("Show Picked Blocks Alone"), "<Shift>o", MS_TOPIC_TALK,
     MS_MENU_GRAPH | MS_MENU_VIEW, toggle_alone, ms_talk_feature_has_graph, shows_some_alone},
    {"undo", N_("Undo"), "<Control>z", MS_TOPIC_TALK, MS_MENU_TALK, undo, can_undo},
    {"redo", N_("Redo"), "<Control><Shift>z", MS_TOPIC_TALK, MS_MENU_TALK, redo, can_redo},
};

void ms_talk_add_annotation_commands(MsTalkFeature *self) {
  ms_window_add_commands(self->window, commands, G_N_ELEMENTS(commands), self);
}
