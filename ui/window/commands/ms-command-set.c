#include "window/commands/ms-command-set.h"

#include <glib/gi18n-lib.h>

#define CONTEXT_MENUS (MS_MENU_PASS | MS_MENU_GRAPH)

typedef struct {
  MsCommandSet *set;
  const MsCommand *command;
  void *data;
  GSimpleAction *action;
  unsigned key;
} Entry;

struct MsCommandSet {
  GtkApplicationWindow *window;
  GPtrArray *entries;
  GHashTable *menus; /* From a flag of MsMenus to its GMenu. */
  /* Plain keys are seen before the focused widget, since lists and buttons would use up the arrows
   * and Space. The others are seen after it, so that a text field keeps Ctrl+V. */
  GtkShortcutController *plain_keys;
  GtkShortcutController *chords;
  bool tabbing; /* The focus is where the keyboard put it, and not where a click left it. */
  bool shut_down;
};

static bool is_enabled(const Entry *entry) {
  return !entry->set->shut_down &&
         (!entry->command->enabled || entry->command->enabled(entry->data));
}

void ms_command_set_update(MsCommandSet *set) {
  for (unsigned i = 0; i < set->entries->len; i++) {
    const Entry *entry = set->entries->pdata[i];
    g_simple_action_set_enabled(entry->action, is_enabled(entry));
    if (entry->command->checked && !set->shut_down)
      g_simple_action_set_state(entry->action,
                                g_variant_new_boolean(entry->command->checked(entry->data)));
  }
}

static bool run(const Entry *entry) {
  if (!is_enabled(entry))
    return false;
  /* The command may close the window. */
  G_GNUC_UNUSED g_autoptr(GtkApplicationWindow) window = g_object_ref(entry->set->window);
  entry->command->activate(entry->data);
  ms_command_set_update(entry->set);
  return true;
}

static bool is_arrow(unsigned key) {
  return key == GDK_KEY_Left || key == GDK_KEY_Right || key == GDK_KEY_Up || key == GDK_KEY_Down;
}

static bool focus_needs_key(const MsCommandSet *set, unsigned key) {
  GtkWindow *window = GTK_WINDOW(set->window);
  GtkWidget *focus = gtk_window_get_focus(window);
  if (!focus || (key >= GDK_KEY_F1 && key <= GDK_KEY_F12))
    return false;
  if (GTK_IS_EDITABLE(focus) || GTK_IS_TEXT_VIEW(focus) ||
      gtk_widget_get_native(focus) != GTK_NATIVE(window))
    return true;
  if (!set->tabbing)
    return false;
  if (key == GDK_KEY_space)
    return GTK_IS_BUTTON(focus) || GTK_IS_CHECK_BUTTON(focus) || GTK_IS_EXPANDER(focus);
  if (GTK_IS_PANED(focus))
    return is_arrow(key);
  return (key == GDK_KEY_Up || key == GDK_KEY_Down) &&
         (gtk_widget_get_ancestor(focus, GTK_TYPE_LIST_BASE) ||
          gtk_widget_get_ancestor(focus, GTK_TYPE_LIST_BOX));
}

static gboolean watch_input(MsCommandSet *set, GdkEvent *event) {
  GdkEventType type = gdk_event_get_event_type(event);
  unsigned key = type == GDK_KEY_PRESS ? gdk_key_event_get_keyval(event) : 0;
  if (key == GDK_KEY_Tab || key == GDK_KEY_ISO_Left_Tab || key == GDK_KEY_F6)
    set->tabbing = true;
  else if (type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN)
    set->tabbing = false;
  return GDK_EVENT_PROPAGATE;
}

static gboolean plain_key_pressed(GtkWidget *window, GVariant *arguments, void *data) {
  const Entry *entry = data;
  return !focus_needs_key(entry->set, entry->key) && run(entry);
}

static gboolean chord_pressed(GtkWidget *window, GVariant *arguments, void *data) {
  return run(data);
}

static void add_key(Entry *entry) {
  GdkModifierType modifiers = 0;
  gtk_accelerator_parse(entry->command->accel, &entry->key, &modifiers);
  bool chord = (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)) != 0;
  gtk_shortcut_controller_add_shortcut(
      chord ? entry->set->chords : entry->set->plain_keys,
      gtk_shortcut_new(
          gtk_keyval_trigger_new(entry->key, modifiers),
          gtk_callback_action_new(chord ? chord_pressed : plain_key_pressed, entry, NULL)));
}

GMenuModel *ms_command_set_get_menu(MsCommandSet *set, MsMenus menu) {
  if (!g_hash_table_contains(set->menus, GUINT_TO_POINTER(menu)))
    g_hash_table_insert(set->menus, GUINT_TO_POINTER(menu), g_menu_new());
  return g_hash_table_lookup(set->menus, GUINT_TO_POINTER(menu));
}

static void add_menu_item(MsCommandSet *set, const MsCommand *command, MsMenus menu) {
  g_autofree char *action = g_strconcat("win.", command->name, NULL);
  g_autoptr(GMenuItem) item = g_menu_item_new(_(command->label), action);
  if (command->accel)
    g_menu_item_set_attribute(item, "accel", "s", command->accel);
  if (menu & CONTEXT_MENUS)
    g_menu_item_set_attribute(item, "hidden-when", "s", "action-disabled");
  g_menu_append_item(G_MENU(ms_command_set_get_menu(set, menu)), item);
}

void ms_command_set_add(MsCommandSet *set, const MsCommand *command, void *data) {
  Entry *entry = g_new(Entry, 1);
  *entry = (Entry){set, command, data,
                   command->checked ? g_simple_action_new_stateful(command->name, NULL,
                                                                   g_variant_new_boolean(FALSE))
                                    : g_simple_action_new(command->name, NULL)};
  g_ptr_array_add(set->entries, entry);
  g_signal_connect_swapped(entry->action, "activate", G_CALLBACK(run), entry);
  g_action_map_add_action(G_ACTION_MAP(set->window), G_ACTION(entry->action));
  if (command->accel)
    add_key(entry);
  for (unsigned menu = 1; menu <= command->menus; menu <<= 1) {
    if (command->menus & menu)
      add_menu_item(set, command, menu);
  }
}

const MsCommand *ms_command_set_nth(const MsCommandSet *set, size_t index) {
  return index < set->entries->len ? ((Entry *)set->entries->pdata[index])->command : NULL;
}

static void free_entry(void *data) {
  g_object_unref(((Entry *)data)->action);
  g_free(data);
}

static GtkShortcutController *add_controller(MsCommandSet *set, GtkPropagationPhase phase) {
  GtkEventController *controller = gtk_shortcut_controller_new();
  gtk_event_controller_set_propagation_phase(controller, phase);
  gtk_widget_add_controller(GTK_WIDGET(set->window), controller);
  return GTK_SHORTCUT_CONTROLLER(controller);
}

MsCommandSet *ms_command_set_new(GtkApplicationWindow *window) {
  MsCommandSet *set = g_new0(MsCommandSet, 1);
  set->window = window;
  set->entries = g_ptr_array_new_with_free_func(free_entry);
  set->menus = g_hash_table_new_full(NULL, NULL, NULL, g_object_unref);
  set->plain_keys = add_controller(set, GTK_PHASE_CAPTURE);
  set->chords = add_controller(set, GTK_PHASE_BUBBLE);

  GtkEventController *watcher = gtk_event_controller_legacy_new();
  gtk_event_controller_set_propagation_phase(watcher, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped(watcher, "event", G_CALLBACK(watch_input), set);
  gtk_widget_add_controller(GTK_WIDGET(window), watcher);
  return set;
}

void ms_command_set_shut_down(MsCommandSet *set) {
  set->shut_down = true;
  ms_command_set_update(set);
}

void ms_command_set_free(MsCommandSet *set) {
  g_ptr_array_unref(set->entries);
  g_hash_table_unref(set->menus);
  g_free(set);
}
