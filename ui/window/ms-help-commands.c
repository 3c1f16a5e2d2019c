/* Preferences, the shortcuts window and About. Each command gets the window. */
#include "ms-config.h"
#include "window/ms-features.h"
#include "window/ms-preferences.h"
#include "window/ms-window-private.h"

#include <glib/gi18n-lib.h>

static const char *const topics[MS_N_TOPICS] = {
    [MS_TOPIC_GENERAL] = N_("General"), [MS_TOPIC_PASSES] = N_("Passes and Steps"),
    [MS_TOPIC_VIEW] = N_("View"),       [MS_TOPIC_GRAPH] = N_("Graph"),
    [MS_TOPIC_LANES] = N_("Lanes"),     [MS_TOPIC_EXPORT] = N_("Notes and Exports"),
    [MS_TOPIC_TALK] = N_("Talks"),
};

/* The canvas answers these itself, while it has the focus. */
static const struct {
  const char *accel;
  const char *label;
} canvas_keys[] = {
    {"<Shift>Left <Shift>Right", N_("Pan")},  {"plus minus", N_("Zoom")},
    {"0 1", N_("Fit, or Actual Size")},       {"j k", N_("Next or Previous Instruction")},
    {"l h", N_("Next or Previous Operand")},  {"n p", N_("Next or Previous Block")},
    {"e", N_("Each Edge of the Block")},      {"Return", N_("Follow or Open")},
    {"c", N_("Collapse the Loop or Region")}, {"Escape", N_("Select Nothing")},
};

static void add_markup(GString *xml, const char *format, ...) G_GNUC_PRINTF(2, 3);

static void add_markup(GString *xml, const char *format, ...) {
  va_list args;
  va_start(args, format);
  g_autofree char *text = g_markup_vprintf_escaped(format, args);
  va_end(args);
  g_string_append(xml, text);
}

static void add_shortcut(GString *xml, const char *label, const char *accel) {
  add_markup(xml,
             "<child><object class='GtkShortcutsShortcut'><property name='title'>%s</property>"
             "<property name='accelerator'>%s</property></object></child>",
             _(label), accel);
}

static void add_group(GString *xml, const char *title, const GString *shortcuts) {
  if (shortcuts->len == 0)
    return;
  add_markup(xml, "<child><object class='GtkShortcutsGroup'><property name='title'>%s</property>",
             title);
  g_string_append_printf(xml, "%s</object></child>", shortcuts->str);
}

/* GTK fills a shortcuts window only from a builder. */
static char *describe_shortcuts(const MsCommandSet *commands) {
  GString *xml = g_string_new("<interface><object class='GtkShortcutsWindow' id='window'><child>"
                              "<object class='GtkShortcutsSection'>"
                              "<property name='max-height'>14</property>");
  for (MsTopic topic = MS_TOPIC_GENERAL; topic < MS_N_TOPICS; topic++) {
    g_autoptr(GString) shortcuts = g_string_new(NULL);
    const MsCommand *command = NULL;
    for (size_t i = 0; (command = ms_command_set_nth(commands, i)); i++) {
      if (command->accel && command->topic == topic)
        add_shortcut(shortcuts, command->label, command->accel);
    }
    add_group(xml, _(topics[topic]), shortcuts);
  }
  g_autoptr(GString) shortcuts = g_string_new(NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(canvas_keys); i++)
    add_shortcut(shortcuts, canvas_keys[i].label, canvas_keys[i].accel);
  add_group(xml, _("With the Focus in the Graph"), shortcuts);
  g_string_append(xml, "</object></child></object></interface>");
  return g_string_free(xml, FALSE);
}

static void present(void *window, void *dialog) {
  g_object_set(dialog, "transient-for", window, "modal", TRUE, "destroy-with-parent", TRUE, NULL);
  gtk_window_present(dialog);
}

static void show_shortcuts(void *window) {
  g_autofree char *xml = describe_shortcuts(MS_WINDOW(window)->commands);
  g_autoptr(GtkBuilder) builder = gtk_builder_new_from_string(xml, -1);
  present(window, gtk_builder_get_object(builder, "window"));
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
