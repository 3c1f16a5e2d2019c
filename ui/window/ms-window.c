#include "window/ms-window-private.h"

#include "base/ms-error.h"
#include "base/ms-file.h"
#include "base/ms-symbol.h"
#include "inspector/ms-inspector.h"
#include "model/ms-signals.h"
#include "widgets/ms-style.h"
#include "widgets/ms-toast.h"
#include "window/ms-application.h"
#include "window/ms-features.h"
#include "window/ms-target-button.h"

#include <glib/gi18n-lib.h>

G_DEFINE_FINAL_TYPE(MsWindow, ms_window, ADW_TYPE_APPLICATION_WINDOW)

static unsigned open_files_signal;
static unsigned open_text_signal;
static unsigned reads_file_signal;

typedef struct {
  void *state;
  GDestroyNotify release;
} Kept;

MsDocument *ms_window_get_document(MsWindow *self) {
  return self->document;
}

MsNavigator *ms_window_get_navigator(MsWindow *self) {
  return ms_document_get_navigator(self->document);
}

MsDisplay *ms_window_get_display(MsWindow *self) {
  return ms_document_get_display(self->document);
}

GSettings *ms_window_get_settings(MsWindow *self) {
  return self->settings;
}

MsCanvas *ms_window_get_canvas(MsWindow *self, uint32_t pane) {
  return ms_graph_view_get_canvas(ms_graph_area_get_view(self->graph_area), pane);
}

bool ms_window_has_graph(void *window) {
  return ms_display_get_stage(ms_window_get_display(window)) != NULL;
}

void ms_window_focus_graph(void *window) {
  MsGraphView *view = ms_graph_area_get_view(MS_WINDOW(window)->graph_area);
  gtk_widget_grab_focus(GTK_WIDGET(ms_graph_view_get_active_canvas(view)));
}

void ms_window_open_files(MsWindow *self, const char *const *paths) {
  gboolean taken = FALSE;
  g_signal_emit(self, open_files_signal, 0, paths, &taken);
  if (taken)
    return;
  if (!paths[1]) {
    ms_document_open(self->document, &(MsOrigin){.name = paths[0]});
    return;
  }
  for (size_t i = 0; paths[i]; i++) {
    MsWindow *window = i == 0 ? self : ms_window_new(gtk_window_get_application(GTK_WINDOW(self)));
    ms_window_open_files(window, (const char *const[]){paths[i], NULL});
    gtk_window_present(GTK_WINDOW(window));
  }
}

void ms_window_open_text(MsWindow *self, const char *name, GBytes *text) {
  gboolean taken = FALSE;
  g_signal_emit(self, open_text_signal, 0, name, text, &taken);
  if (!taken)
    ms_document_open(self->document, &(MsOrigin){name, text});
}

/* Keeping the frame up to date. */

static char *name_subject(MsWindow *self) {
  const MsOrigin *origin = ms_document_get_origin(self->document);
  if (self->side_panel)
    return g_strdup(gtk_stack_page_get_title(gtk_stack_get_page(self->side, self->side_panel)));
  return origin ? g_filename_display_basename(origin->name) : NULL;
}

static void update_title(MsWindow *self) {
  const MsStage *stage = ms_display_get_stage(ms_window_get_display(self));
  MsSource *source = ms_document_get_source(self->document);
  size_t chosen = ms_document_get_function(self->document);
  const char *name = stage ? stage->after->name : NULL;
  if (!name && source && chosen != MS_NO_FUNCTION)
    name = ms_source_function_name(source, chosen);

  g_autofree char *shortened = name ? ms_symbol_shorten(name) : NULL;
  g_autofree char *function = name ? g_utf8_make_valid(shortened, -1) : NULL;
  g_autofree char *file = name_subject(self);
  adw_window_title_set_title(self->title, function ? function : file ? file : _("Mirscope"));
  adw_window_title_set_subtitle(self->title, function ? file : NULL);
  gtk_window_set_title(GTK_WINDOW(self), file ? file : _("Mirscope"));
}

static void update_frame(MsWindow *self) {
  bool has_graph = ms_window_has_graph(self);
  bool works = has_graph || self->side_panel || ms_document_get_origin(self->document);
  GtkWidget *page = works ? self->workspace : GTK_WIDGET(self->welcome);
  if (page != gtk_stack_get_visible_child(self->pages)) {
    gtk_stack_set_visible_child(self->pages, page);
    if (works)
      ms_window_focus_graph(self);
  }
  gtk_widget_set_visible(self->story, !ms_display_has_guest(ms_window_get_display(self)));
  gtk_widget_set_visible(self->sidebar_toggle, works);
  gtk_widget_set_visible(self->inspector_toggle, works);
  /* The tools keep their room while a graph is missing, so that the header holds still. */
  gtk_widget_set_visible(self->graph_tools, works);
  gtk_widget_set_opacity(self->graph_tools, has_graph || self->cover ? 1 : 0);
  gtk_widget_set_sensitive(self->graph_tools, has_graph || self->cover);
  update_title(self);
  ms_window_update_commands(self);
}

/* A menu that is closed from a submenu returns to its first page, and GTK then puts the focus on an
 * item that is out of sight, where it swallows every key. */
static void rescue_focus(void *data) {
  MsWindow *self = data;
  GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
  GtkWidget *popover = focus ? gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER) : NULL;
  self->focus_check = 0;
  if (!popover || gtk_widget_get_visible(popover))
    return;
  gtk_window_set_focus(GTK_WINDOW(self), NULL);
  if (gtk_widget_get_mapped(self->workspace))
    ms_window_focus_graph(self);
}

static void focus_moved(MsWindow *self) {
  if (!self->focus_check)
    self->focus_check = g_idle_add_once(rescue_focus, self);
}

/* What features use. */

void ms_window_keep(MsWindow *self, void *state, GDestroyNotify release) {
  Kept kept = {state, release};
  g_array_append_val(self->kept, kept);
}

void ms_window_listen(MsWindow *self, void *instance, const char *signal, GCallback callback,
                      void *state) {
  GClosure *closure = g_cclosure_new_swap(callback, state, NULL);
  g_object_watch_closure(self->lifetime, closure);
  g_signal_connect_closure(instance, signal, closure, FALSE);
}

void ms_window_add_commands(MsWindow *self, const MsCommand *commands, size_t count, void *data) {
  for (size_t i = 0; i < count; i++)
    ms_command_set_add(self->commands, &commands[i], data);
}

void ms_window_update_commands(MsWindow *self) {
  ms_command_set_update(self->commands);
}

void ms_window_add_card(MsWindow *self, GtkWidget *card) {
  ms_inspector_add_card(MS_INSPECTOR(self->inspector), card);
}

void ms_window_show_card(MsWindow *self, GtkWidget *card) {
  if (!gtk_widget_get_visible(self->inspector)) {
    gtk_widget_set_visible(self->inspector, TRUE);
    ms_window_give_way(self, GTK_WIDGET(self->side));
  }
  ms_inspector_scroll_to(MS_INSPECTOR(self->inspector), card);
}

void ms_window_add_header_button(MsWindow *self, GtkWidget *button) {
  gtk_widget_add_css_class(button, "filled");
  gtk_box_append(self->header_buttons, button);
}

void ms_window_set_side_panel(MsWindow *self, GtkWidget *panel, const char *title) {
  if (panel == self->side_panel)
    return;
  gtk_stack_set_visible_child(self->side, GTK_WIDGET(self->sidebar));
  if (self->side_panel)
    gtk_stack_remove(self->side, g_steal_pointer(&self->side_panel));
  if (panel) {
    gtk_stack_add_titled(self->side, panel, NULL, title);
    self->side_panel = panel;
    gtk_stack_set_visible_child(self->side, panel);
    gtk_widget_set_visible(GTK_WIDGET(self->side), TRUE);
  }
  update_frame(self);
}

void ms_window_set_companion(MsWindow *self, GtkWidget *widget) {
  ms_graph_area_set_companion(self->graph_area, widget);
  self->has_companion = widget != NULL;
  if (!widget && self->gave_way)
    gtk_widget_set_visible(self->gave_way, TRUE);
}

void ms_window_set_cover(MsWindow *self, GtkWidget *cover) {
  GtkWidget *area = GTK_WIDGET(self->graph_area);
  GtkBox *box = GTK_BOX(gtk_widget_get_parent(area));
  if (cover == self->cover)
    return;
  if (self->cover)
    gtk_box_remove(box, self->cover);
  self->cover = cover;
  if (cover)
    gtk_box_insert_child_after(box, cover, area);
  gtk_widget_set_visible(area, !cover);
  update_frame(self);
}

void ms_window_set_top_panel(MsWindow *self, GtkWidget *panel) {
  adw_bin_set_child(self->top, panel);
  gtk_widget_set_visible(GTK_WIDGET(self->top), panel != NULL);
}

void ms_window_add_side_section(MsWindow *self, GtkWidget *section) {
  ms_sidebar_add_section(self->sidebar, section);
}

void ms_window_add_example(MsWindow *self, const char *title, const char *subtitle,
                           const char *action) {
  ms_welcome_add_example(self->welcome, title, subtitle, action);
}

void ms_window_toast(MsWindow *self, const char *format, ...) {
  va_list args;
  va_start(args, format);
  g_autofree char *text = g_strdup_vprintf(format, args);
  va_end(args);
  ms_toast_show(self->toasts, text);
}

static void alert(GtkWindow *parent, const char *heading, const GError *error) {
  g_autofree char *text = ms_error_format(error);
  GtkWidget *body = ms_paragraph_label_new(text, ms_error_get_place(error) ? "code" : NULL);
  g_object_set(body, "max-width-chars", 70, "lines", 12, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  GtkWidget *scroller =
      g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", body, "hscrollbar-policy", GTK_POLICY_NEVER,
                   "propagate-natural-height", TRUE, "propagate-natural-width", TRUE,
                   "max-content-height", 300, NULL);

  GtkWidget *dialog = adw_message_dialog_new(parent, heading, NULL);
  adw_message_dialog_set_extra_child(ADW_MESSAGE_DIALOG(dialog), scroller);
  adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "close", _("Close"));
  gtk_window_present(GTK_WINDOW(dialog));
}

void ms_window_alert(MsWindow *self, const char *heading, const GError *error) {
  alert(GTK_WINDOW(self), heading, error);
}

bool ms_window_spares_inputs(MsWindow *self, GtkWindow *parent, const char *path) {
  const MsOrigin *origin = ms_document_get_origin(self->document);
  gboolean is_input = origin && !origin->bytes && ms_file_would_replace(path, origin->name);
  if (!is_input)
    g_signal_emit(self, reads_file_signal, 0, path, &is_input);
  g_autoptr(GError) error = NULL;
  if (is_input && !ms_file_refuse_to_replace(path, &error))
    alert(parent, _("Cannot Replace an Open File"), error);
  return !is_input;
}

/* Making and unmaking. */

/* The sections are named by flags, and end with 0. */
static GMenu *new_menu(MsWindow *self, const MsMenus *sections) {
  GMenu *menu = g_menu_new();
  for (; *sections; sections++)
    g_menu_append_section(menu, NULL, ms_command_set_get_menu(self->commands, *sections));
  return menu;
}

static void connect_parts(MsWindow *self) {
  g_autoptr(GMenu) main_menu =
      new_menu(self, (const MsMenus[]){MS_MENU_FILE, MS_MENU_TOOLS, MS_MENU_PROGRAM, 0});
  g_autoptr(GMenu) submenus = g_menu_new();
  g_menu_append_submenu(submenus, _("Notes and Talks"),
                        ms_command_set_get_menu(self->commands, MS_MENU_TALK));
  g_menu_insert_section(main_menu, 2, NULL, G_MENU_MODEL(submenus));
  g_autoptr(GMenu) view_menu = new_menu(
      self, (const MsMenus[]){MS_MENU_VIEW, MS_MENU_OVERLAY, MS_MENU_ENGINE, MS_MENU_ZOOM, 0});
  ms_menu_button_set_lazy_model(self->menu_button, G_MENU_MODEL(main_menu));
  ms_graph_area_set_document(self->graph_area, self->document,
                             ms_command_set_get_menu(self->commands, MS_MENU_GRAPH),
                             G_MENU_MODEL(view_menu));
  ms_sidebar_set_document(self->sidebar, self->document,
                          ms_command_set_get_menu(self->commands, MS_MENU_PASS),
                          ms_command_set_get_menu(self->commands, MS_MENU_ADD_PASS));
  ms_inspector_set_display(MS_INSPECTOR(self->inspector), ms_window_get_display(self));
  ms_target_button_set_document(MS_TARGET_BUTTON(self->target_button), self->document);
}

static void report_layout_failure(MsWindow *self, const char *message) {
  ms_window_toast(self, "%s", message);
}

static void follow_document(MsWindow *self) {
  MsDisplay *display = ms_window_get_display(self);
  const struct {
    void *instance;
    const char *signal;
    GCallback callback;
  } links[] = {
      {self, "notify::focus-widget", G_CALLBACK(focus_moved)},
      {self->document, "status-changed", G_CALLBACK(update_frame)},
      {self->document, "function-chosen", G_CALLBACK(update_frame)},
      {display, "shown", G_CALLBACK(update_frame)},
      {display, "view-changed", G_CALLBACK(ms_window_update_commands)},
      {display, "selection-changed", G_CALLBACK(ms_window_update_commands)},
      {ms_window_get_navigator(self), "changed", G_CALLBACK(ms_window_update_commands)},
      {ms_document_get_checker(self->document), "changed", G_CALLBACK(ms_window_update_commands)},
      {ms_window_get_canvas(self, 0), "matches-changed", G_CALLBACK(ms_window_update_commands)},
      {ms_window_get_canvas(self, 0), "ready", G_CALLBACK(ms_window_update_commands)},
      {ms_window_get_canvas(self, 0), "layout-failed", G_CALLBACK(report_layout_failure)},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(links); i++)
    ms_window_listen(self, links[i].instance, links[i].signal, links[i].callback, self);
}

MsWindow *ms_window_new(GtkApplication *application) {
  MsWindow *self = g_object_new(MS_TYPE_WINDOW, "application", application, NULL);
  self->settings = g_object_ref(ms_application_get_settings(MS_APPLICATION(application)));
  /* A modal dialog is to block its own window alone. */
  g_autoptr(GtkWindowGroup) group = gtk_window_group_new();
  gtk_window_group_add_window(group, GTK_WINDOW(self));
  connect_parts(self);
  ms_window_use_settings(self);
#define ATTACH(attach) attach(self);
  MS_FOR_EACH_FEATURE(ATTACH)
  follow_document(self);
  update_frame(self);
  return self;
}

/* GTK disposes of a window only when its last reference goes, which may be long after it closed. */
static void shut_down(MsWindow *self) {
  if (!self->kept)
    return;
  g_autoptr(GArray) kept = g_steal_pointer(&self->kept);
  ms_window_save_state(self);
  ms_command_set_shut_down(self->commands);
  /* A handler that is running holds a reference, so dropping ours would not be enough. */
  g_object_run_dispose(self->lifetime);
  g_clear_object(&self->lifetime);
  g_clear_handle_id(&self->focus_check, g_source_remove);
  for (unsigned i = kept->len; i-- > 0;)
    g_array_index(kept, Kept, i).release(g_array_index(kept, Kept, i).state);
  ms_document_close(self->document);
}

static void ms_window_unrealize(GtkWidget *widget) {
  shut_down(MS_WINDOW(widget));
  GTK_WIDGET_CLASS(ms_window_parent_class)->unrealize(widget);
}

static void ms_window_dispose(GObject *object) {
  shut_down(MS_WINDOW(object));
  G_OBJECT_CLASS(ms_window_parent_class)->dispose(object);
}

static void ms_window_finalize(GObject *object) {
  MsWindow *self = MS_WINDOW(object);
  ms_command_set_free(self->commands);
  g_object_unref(self->document);
  g_object_unref(self->settings);
  G_OBJECT_CLASS(ms_window_parent_class)->finalize(object);
}

static void bind_template(GtkWidgetClass *widget_class) {
  const GType parts[] = {MS_TYPE_BANNER,    MS_TYPE_GRAPH_AREA,    MS_TYPE_SIDEBAR,
                         MS_TYPE_INSPECTOR, MS_TYPE_TARGET_BUTTON, MS_TYPE_WELCOME};
  for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
    g_type_ensure(parts[i]);
  gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/window/ms-window.ui");
  gtk_widget_class_bind_template_child(widget_class, MsWindow, title);
  gtk_widget_class_bind_template_child(widget_class, MsWindow, sidebar_toggle);
  gtk_widget_class_bind_template_child(widget_class, MsWindow, inspector_toggle);
  gtk_widget_class_bind_template_child(widget_class, MsWindow, open_button);
  gtk_widget_class_bind_template_child(widget_class, MsWindow, target_button);
  gtk_widget_class_bind_template_child(widget_class, MsWindow, graph_tools);
  gtk_widget_class_bind_template_child(widget_class, MsWindow, header_buttons);
  gtk_widget_class_bind_template_child(widget_class, MsWindow, menu_button);
  gtk_widget_class_bind_template_child(widget_class, MsWindow, toasts);
  gtk_widget_class_bind_template_child(widget_class, MsWindow, pages);
  gtk_widget_class_bind_template_child(widget_class, MsWindow, welcome);
  gtk_widget_class_bind_template_child(widget_class, MsWindow, workspace);
  gtk_widget_class_bind_template_child(widget_class, MsWindow, inspector_split);
  gtk_widget_class_bind_template_child(widget_class, MsWindow, top);
  gtk_widget_class_bind_template_child(widget_class, MsWindow, side);
  gtk_widget_class_bind_template_child(widget_class, MsWindow, sidebar);
  gtk_widget_class_bind_template_child(widget_class, MsWindow, story);
  gtk_widget_class_bind_template_child(widget_class, MsWindow, example_banner);
  gtk_widget_class_bind_template_child(widget_class, MsWindow, graph_area);
  gtk_widget_class_bind_template_child(widget_class, MsWindow, inspector);
}

static void ms_window_class_init(MsWindowClass *klass) {
  G_OBJECT_CLASS(klass)->dispose = ms_window_dispose;
  G_OBJECT_CLASS(klass)->finalize = ms_window_finalize;
  GTK_WIDGET_CLASS(klass)->unrealize = ms_window_unrealize;
  bind_template(GTK_WIDGET_CLASS(klass));
  open_files_signal = g_signal_new("open-files", MS_TYPE_WINDOW, G_SIGNAL_RUN_LAST, 0,
                                   g_signal_accumulator_true_handled, NULL, NULL, G_TYPE_BOOLEAN, 1,
                                   G_TYPE_POINTER);
  open_text_signal = g_signal_new("open-text", MS_TYPE_WINDOW, G_SIGNAL_RUN_LAST, 0,
                                  g_signal_accumulator_true_handled, NULL, NULL, G_TYPE_BOOLEAN, 2,
                                  G_TYPE_POINTER, G_TYPE_POINTER);
  reads_file_signal = g_signal_new("reads-file", MS_TYPE_WINDOW, G_SIGNAL_RUN_LAST, 0,
                                   g_signal_accumulator_true_handled, NULL, NULL, G_TYPE_BOOLEAN, 1,
                                   G_TYPE_POINTER);
}

static void ms_window_init(MsWindow *self) {
  self->document = ms_document_new();
  self->commands = ms_command_set_new(GTK_APPLICATION_WINDOW(self));
  self->kept = g_array_new(FALSE, FALSE, sizeof(Kept));
  self->lifetime = g_object_new(G_TYPE_OBJECT, NULL);
  gtk_widget_init_template(GTK_WIDGET(self));
}
