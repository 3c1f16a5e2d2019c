#include "talk/edit/ms-text-question.h"

#include "widgets/ms-style.h"

#include <glib/gi18n-lib.h>

enum {
  ENTRY_CHARS = 48,
  SPACING = 12,
};

AdwMessageDialog *ms_text_question_ask(GtkWindow *parent, const MsTextQuestion *question) {
  GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "activates-default", TRUE, "width-chars",
                                  ENTRY_CHARS, "text", question->text ? question->text : "", NULL);
  ms_widget_set_name_for_readers(entry, question->heading);
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, SPACING);
  gtk_box_append(GTK_BOX(box), entry);
  if (question->below)
    gtk_box_append(GTK_BOX(box), question->below);

  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG(adw_message_dialog_new(parent, question->heading, NULL));
  adw_message_dialog_set_extra_child(dialog, box);
  adw_message_dialog_add_response(dialog, "cancel", _("_Cancel"));
  if (question->destroy)
    adw_message_dialog_add_response(dialog, "destroy", question->destroy);
  adw_message_dialog_add_response(dialog, "accept", question->accept);
  adw_message_dialog_set_response_appearance(dialog, "accept", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response(dialog, "accept");
  adw_message_dialog_set_close_response(dialog, "cancel");
  gtk_window_present(GTK_WINDOW(dialog));
  gtk_widget_grab_focus(entry);
  return dialog;
}

char *ms_text_question_answer(AdwMessageDialog *dialog) {
  GtkWidget *entry = gtk_widget_get_first_child(adw_message_dialog_get_extra_child(dialog));
  return g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(entry))));
}
