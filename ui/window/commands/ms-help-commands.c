/* Preferences, the shortcuts window and About. Each command gets the window. */
#include "ms-config.h"
#include "window/ms-features.h"
#include "window/ms-window-private.h"
#include "window/preferences/ms-preferences.h"

#include <glib/gi18n-lib.h>

static const char *const topics[MS_N_TOPICS] = {
    [MS_TOPIC_GENERAL] = N_("General"),
    [MS_TOPIC_PASSES] = N_("Passes and Steps"),
    [MS_TOPIC_VIEW] = N_("View"),
    [MS_TOPIC_GRAPH] = N_("Graph"),
    [MS_TOPIC_SOURCE] = N_("Source"),
    [MS_TOPIC_LANES] = N_("Lanes"),
    [MS_TOPIC_EXPORT] = N_("Notes and Exports"),
    [MS_TOPIC_REVIEW] = N_("Review"),
    [MS_TOPIC_TALK] = N_("Talks"),
};

/* The canvas answers these itself, while it has the focus. */
static const struct {
  const char *accel;
  const char *label;
} canvas_keys[] = {
    {"<Shift>Left <Shift>Right", N_("Pan")},
    {"plus minus", N_("Zoom")},
    {"0 1", N_("Fit, or Actual Size")},
    {"j k", N_("Next or Previous Instruction")},
    {"l h", N_("Next or Previous Operand")},
    {"n p", N_("Next or Previous Block")},
    {"e", N_("Each Edge of the Block")},
    {"Return", N_("Follow or Open")},
    {"c", N_("Collapse the Loop or Region")},
    {"Escape", N_("Select Nothing")},
    {"<Shift>Down <Shift>Up", N_("In a Listing, Select More Rows")},
    {"<Control>a", N_("In a Listing, Select All")},
    {"<Shift>Page_Down <Shift>Page_Up", N_("In a Listing, Scroll by a Page")},
    {"<Control>Home <Control>End", N_("In a Listing, Go to the Top or Bottom")},
};

static AdwPreferencesGroup *add_group(AdwPreferencesPage *page, const char *title) {
  AdwPreferencesGroup *group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", title, NULL);
  adw_preferences_page_add(page, group);
  return group;
}

static void add_shortcut(AdwPreferencesGroup *group, const char *label, const char *accel) {
  AdwActionRow *row =
      g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title", _(label), NULL);
  adw_action_row_add_suffix(row, g_object_new(GTK_TYPE_SHORTCUT_LABEL, "accelerator", accel,
                                              "valign", GTK_ALIGN_CENTER, NULL));
  adw_preferences_group_add(group, GTK_WIDGET(row));
}

static AdwPreferencesPage *list_shortcuts(const MsCommandSet *commands) {
  AdwPreferencesPage *page = ADW_PREFERENCES_PAGE(adw_preferences_page_new());
  gtk_widget_add_css_class(GTK_WIDGET(page), "shortcuts");
  for (MsTopic topic = MS_TOPIC_GENERAL; topic < MS_N_TOPICS; topic++) {
    AdwPreferencesGroup *group = add_group(page, _(topics[topic]));
    const MsCommand *command = NULL;
    for (size_t i = 0; (command = ms_command_set_nth(commands, i)); i++) {
      if (command->accel && command->topic == topic)
        add_shortcut(group, command->label, command->accel);
    }
    for (size_t i = 0; topic == MS_TOPIC_GRAPH && i < G_N_ELEMENTS(canvas_keys); i++)
      add_shortcut(group, canvas_keys[i].label, canvas_keys[i].accel);
  }
  return page;
}

static void present(void *window, void *dialog) {
  g_object_set(dialog, "transient-for", window, "modal", TRUE, "destroy-with-parent", TRUE, NULL);
  gtk_window_present(dialog);
}

/* GTK's own shortcuts window cannot scroll, and so many keys make it taller than a small screen. */
static void show_shortcuts(void *window) {
  AdwPreferencesWindow *dialog =
      g_object_new(ADW_TYPE_PREFERENCES_WINDOW, "title", _("Keyboard Shortcuts"), "default-height",
                   gtk_widget_get_height(window) * 9 / 10, NULL);
  adw_preferences_window_add(dialog, list_shortcuts(MS_WINDOW(window)->commands));
  present(window, dialog);
}

static void show_preferences(void *window) {
  present(window, ms_preferences_new(window, ms_window_get_settings(window)));
}

static void show_about(void *window) {
  g_autofree char *comments =
      g_strdup_printf(_("Shows what a pass did to a machine function, why, and whether it was "
                        "right. Its facts about opcodes are those of LLVM %s."),
                      ms_arch_table_version());
  present(window, g_object_new(ADW_TYPE_ABOUT_WINDOW, "application-name", _("Mirscope"),
                               "application-icon", MS_APP_ID, "version", MS_VERSION, "comments",
                               comments, "license-type", GTK_LICENSE_APACHE_2_0, NULL));
}

void ms_help_commands_attach(MsWindow *window) {
  static const MsCommand commands[] = {
      {"preferences", N_("Preferences"), "<Control>comma", MS_TOPIC_GENERAL, MS_MENU_PROGRAM,
       show_preferences},
      {"shortcuts", N_("Keyboard Shortcuts"), "<Control>question", MS_TOPIC_GENERAL,
       MS_MENU_PROGRAM, show_shortcuts},
      {"about", N_("About Mirscope"), NULL, MS_TOPIC_GENERAL, MS_MENU_PROGRAM, show_about},
  };
  ms_window_add_commands(window, commands, G_N_ELEMENTS(commands), window);
}
