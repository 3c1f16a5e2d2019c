/* The commands that add notes, highlight, show blocks alone, and undo. */
#include "talk/ms-talk-feature.h"

#include "export/ms-window-view.h"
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
  uint32_t annotation; /* MS_NO_ID for a new one. */
  GtkEditable *entry;
} NoteEdit;

static void note_edit_free(void *data, GClosure *closure) {
  NoteEdit *edit = data;
  g_object_unref(edit->draft);
  ms_talk_unref(edit->before);
  ms_stage_unref(edit->anchor.stage);
  g_free((char *)edit->anchor.source);
  g_free(edit);
}

static void note_answered(AdwMessageDialog *dialog, const char *response, NoteEdit *edit) {
  g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(edit->entry)));
  const MsTalk *talk = edit->before;
  bool exists = edit->annotation != MS_NO_ID;
  bool keeps = g_str_equal(response, "keep") && *text;
  if (g_str_equal(response, "cancel") || (!exists && !keeps) ||
      talk != ms_draft_get_talk(edit->draft))
    return;
  MsAnnotation annotation =
      exists ? talk->annotations[edit->annotation] : (MsAnnotation){NULL, 1, &edit->anchor};
  annotation.text = text;
  ms_draft_change(edit->draft,
                  ms_talk_splice_annotations(talk, exists ? edit->annotation : talk->n_annotations,
                                             exists, keeps ? &annotation : NULL),
                  NULL);
}

static void edit_note(void *data) {
  MsTalkFeature *self = data;
  MsSelection selection = selection_of(self);
  MsElement element = selection.element;
  if (element.kind == MS_ELEMENT_OPERAND)
    element = ms_element_instr(element.block, element.instr);
  NoteEdit *edit = g_new(NoteEdit, 1);
  *edit = (NoteEdit){g_object_ref(self->draft),
                     ms_talk_ref(ms_draft_get_talk(self->draft)),
                     {g_strdup(ms_projector_get_source(self->projector, selection.stage)),
                      ms_stage_ref(selection.stage), element},
                     ms_projector_find_annotation(self->projector, selection.stage, element, true)};
  edit->entry = g_object_new(
      GTK_TYPE_ENTRY, "activates-default", TRUE, "width-chars", 48, "text",
      edit->annotation == MS_NO_ID ? "" : edit->before->annotations[edit->annotation].text, NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(edit->entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 _("Note"), -1);

  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG(adw_message_dialog_new(GTK_WINDOW(self->window), _("Note"), NULL));
  adw_message_dialog_set_extra_child(dialog, GTK_WIDGET(edit->entry));
  adw_message_dialog_add_response(dialog, "cancel", _("_Cancel"));
  if (edit->annotation != MS_NO_ID)
    adw_message_dialog_add_response(dialog, "remove", _("_Remove"));
  adw_message_dialog_add_response(dialog, "keep", _("_Pin"));
  adw_message_dialog_set_response_appearance(dialog, "keep", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response(dialog, "keep");
  adw_message_dialog_set_close_response(dialog, "cancel");
  g_signal_connect_data(dialog, "response", G_CALLBACK(note_answered), edit, note_edit_free, 0);
  gtk_window_present(GTK_WINDOW(dialog));
  gtk_widget_grab_focus(GTK_WIDGET(edit->entry));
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
}

static void redo(void *data) {
  ms_draft_redo(((MsTalkFeature *)data)->draft);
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
