#include "sidebar/ms-revision-popover.h"

#include "model/ms-signals.h"
#include "widgets/ms-style.h"

#include <glib/gi18n-lib.h>

#define REVISION_KEY "ms-revision"

struct _MsRevisionPopover {
  GtkPopover parent_instance;
  MsNavigator *navigator;
  const MsPass *pass;
};

G_DEFINE_FINAL_TYPE(MsRevisionPopover, ms_revision_popover, GTK_TYPE_POPOVER)

/* Closes the popover. NULL if a reload has chosen another pass since it opened. */
static const MsRevision *take_answer(MsRevisionPopover *self, GtkWidget *button) {
  gtk_popover_popdown(GTK_POPOVER(self));
  const MsEntry *entry = ms_navigator_chosen_entry(self->navigator);
  return entry && entry->choice.pass == self->pass
             ? g_object_get_data(G_OBJECT(button), REVISION_KEY)
             : NULL;
}

static void choose_clicked(MsRevisionPopover *self, GtkWidget *button) {
  const MsRevision *revision = take_answer(self, button);
  if (revision)
    ms_navigator_set_revision(self->navigator, revision);
}

static void compare_clicked(MsRevisionPopover *self, GtkWidget *button) {
  const MsRevision *revision = take_answer(self, button);
  if (revision)
    ms_navigator_compare(self->navigator,
                         revision == ms_navigator_get_compared(self->navigator) ? NULL : revision,
                         MS_NO_STEP);
}

static void add_row(MsRevisionPopover *self, GtkGrid *grid, const MsRevision *revision,
                    bool in_use) {
  int row = (int)(revision - self->pass->revisions);
  GtkWidget *choose = ms_choice_button_new(revision->name, _(revision->summary));
  g_object_set_data(G_OBJECT(choose), REVISION_KEY, (void *)revision);
  ms_listen(choose, "clicked", choose_clicked, self);
  gtk_grid_attach(grid, choose, 0, row, 1, 1);

  GtkWidget *beside = NULL;
  if (in_use) {
    beside = gtk_image_new_from_icon_name("object-select-symbolic");
    ms_widget_set_name_for_readers(beside, _("In use"));
  } else {
    bool compared = revision == ms_navigator_get_compared(self->navigator);
    beside = gtk_button_new_with_label(compared ? _("Stop Comparing") : _("Compare"));
    g_object_set_data(G_OBJECT(beside), REVISION_KEY, (void *)revision);
    ms_listen(beside, "clicked", compare_clicked, self);
  }
  gtk_widget_set_valign(beside, GTK_ALIGN_CENTER);
  gtk_grid_attach(grid, beside, 1, row, 1, 1);
}

bool ms_revision_popover_fill(MsRevisionPopover *self, MsNavigator *navigator) {
  const MsEntry *entry = ms_navigator_chosen_entry(navigator);
  if (!entry || !entry->choice.pass)
    return false;
  self->navigator = navigator;
  self->pass = entry->choice.pass;
  GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 6, NULL);
  for (const MsRevision *revision = self->pass->revisions; revision->name; revision++)
    add_row(self, grid, revision, revision == entry->choice.revision);
  gtk_popover_set_child(GTK_POPOVER(self), GTK_WIDGET(grid));
  return true;
}

/* GTK would leave the focus in the sidebar's search field, which takes the window's keys. */
static void ms_revision_popover_hide(GtkWidget *widget) {
  GTK_WIDGET_CLASS(ms_revision_popover_parent_class)->hide(widget);
  gtk_widget_activate_action(widget, "win.focus-graph", NULL);
}

static void ms_revision_popover_class_init(MsRevisionPopoverClass *klass) {
  GTK_WIDGET_CLASS(klass)->hide = ms_revision_popover_hide;
}

static void ms_revision_popover_init(MsRevisionPopover *self) {
  gtk_popover_set_position(GTK_POPOVER(self), GTK_POS_RIGHT);
  ms_widget_set_name_for_readers(GTK_WIDGET(self), _("Revisions"));
}
