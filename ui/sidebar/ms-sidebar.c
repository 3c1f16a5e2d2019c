#include "sidebar/ms-sidebar.h"

#include "model/ms-gauge.h"
#include "model/ms-signals.h"
#include "sidebar/ms-run-status.h"
#include "widgets/ms-style.h"

#include <glib/gi18n-lib.h>

/* Below this, the number of functions can be seen at a glance. */
enum {
  MANY_FUNCTIONS = 10
};

struct _MsSidebar {
  GtkBox parent_instance;
  MsDocument *document;
  GtkEditable *search;
  GtkWidget *count;
  MsFunctionList *functions;
  GtkButton *pool;
  MsPassList *passes;
  GtkMenuButton *add_pass;
  GtkBox *sections;
  MsRunStatus *run_status;
};

G_DEFINE_FINAL_TYPE(MsSidebar, ms_sidebar, GTK_TYPE_BOX)

static void update_count(MsSidebar *self) {
  size_t listed = ms_function_list_count(self->functions);
  size_t total = ms_document_n_functions(self->document);
  g_autofree char *text = NULL;
  if (listed < total)
    text = g_strdup_printf(_("%zu of %zu"), listed, total);
  else if (total >= MANY_FUNCTIONS)
    text = g_strdup_printf("%zu", total);
  ms_label_show(self->count, text);
  gtk_widget_set_sensitive(GTK_WIDGET(self->add_pass), total > 0);
}

/* Names what the bars of the passes measure. */
static void update_pool(MsSidebar *self) {
  MsGauge *gauge = ms_gauge_of(self->document);
  MsSource *source = ms_document_get_source(self->document);
  const MsTarget *target =
      source && ms_source_has_passes(source) ? ms_gauge_get_target(gauge) : NULL;
  gtk_widget_set_visible(GTK_WIDGET(self->pool), target != NULL);
  if (!target)
    return;
  /* Translators: %s is a kind of register, such as VGPR. */
  g_autofree char *label = g_strdup_printf(
      _("%s peak"), ms_arch_pool_name(ms_target_arch(target), ms_gauge_get_pool(gauge)));
  gtk_button_set_label(self->pool, label);
}

static void search_changed(MsSidebar *self) {
  ms_function_list_set_filter(self->functions, gtk_editable_get_text(self->search));
  ms_pass_list_set_filter(self->passes, gtk_editable_get_text(self->search));
  update_count(self);
}

static void search_stopped(MsSidebar *self) {
  gtk_editable_set_text(self->search, "");
  gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-graph", NULL);
}

static void search_activated(MsSidebar *self) {
  if (gtk_editable_get_text(self->search)[0] == '\0')
    return;
  search_changed(self);
  if (ms_function_list_count(self->functions) > 0)
    ms_function_list_choose_first(self->functions);
  else
    ms_pass_list_choose_first(self->passes);
  search_stopped(self);
}

/* A reload keeps the filter; another file starts without one. */
static void source_changed(MsSidebar *self) {
  if (!ms_document_get_source(self->document))
    gtk_editable_set_text(self->search, "");
}

static void add_pass(GtkWidget *widget, const char *action, GVariant *name) {
  MsDocument *document = MS_SIDEBAR(widget)->document;
  MsPassChoice choice;
  if (ms_document_get_source(document) &&
      ms_pass_choice_parse(g_variant_get_string(name, NULL), &choice, NULL))
    ms_navigator_add_pass(ms_document_get_navigator(document), choice.pass);
}

static GMenuModel *new_pass_menu(GMenuModel *more) {
  g_autoptr(GMenu) built_in = g_menu_new();
  const MsPass *pass = NULL;
  for (size_t i = 0; (pass = ms_pass_nth(i)); i++) {
    g_autofree char *action = g_strconcat("sidebar.add-pass::", pass->name, NULL);
    g_menu_append(built_in, pass->name, action);
  }
  GMenu *menu = g_menu_new();
  g_menu_append_section(menu, _("Built-in Passes"), G_MENU_MODEL(built_in));
  g_menu_append_section(menu, NULL, more);
  return G_MENU_MODEL(menu);
}

void ms_sidebar_set_document(MsSidebar *self, MsDocument *document, GMenuModel *pass_menu,
                             GMenuModel *more_passes) {
  self->document = document;
  ms_function_list_set_document(self->functions, document);
  ms_pass_list_set_document(self->passes, document, pass_menu);
  ms_run_status_set_document(self->run_status, document);
  g_autoptr(GMenuModel) menu = new_pass_menu(more_passes);
  ms_menu_button_set_lazy_model(self->add_pass, menu);
  ms_listen(document, "functions-changed", update_count, self);
  ms_listen(ms_gauge_of(document), "changed", update_pool, self);
  ms_listen(document, "opened", source_changed, self);
}

MsFunctionList *ms_sidebar_get_functions(MsSidebar *self) {
  return self->functions;
}

MsPassList *ms_sidebar_get_passes(MsSidebar *self) {
  return self->passes;
}

void ms_sidebar_focus_search(MsSidebar *self) {
  gtk_widget_grab_focus(GTK_WIDGET(self->search));
}

void ms_sidebar_add_section(MsSidebar *self, GtkWidget *section) {
  gtk_box_append(self->sections, section);
}

static void ms_sidebar_class_init(MsSidebarClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  g_type_ensure(MS_TYPE_FUNCTION_LIST);
  g_type_ensure(MS_TYPE_PASS_LIST);
  g_type_ensure(MS_TYPE_RUN_STATUS);
  gtk_widget_class_install_action(widget_class, "sidebar.add-pass", "s", add_pass);
  gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/sidebar/ms-sidebar.ui");
  gtk_widget_class_bind_template_child(widget_class, MsSidebar, search);
  gtk_widget_class_bind_template_child(widget_class, MsSidebar, count);
  gtk_widget_class_bind_template_child(widget_class, MsSidebar, functions);
  gtk_widget_class_bind_template_child(widget_class, MsSidebar, pool);
  gtk_widget_class_bind_template_child(widget_class, MsSidebar, passes);
  gtk_widget_class_bind_template_child(widget_class, MsSidebar, add_pass);
  gtk_widget_class_bind_template_child(widget_class, MsSidebar, sections);
  gtk_widget_class_bind_template_child(widget_class, MsSidebar, run_status);
  gtk_widget_class_bind_template_callback(widget_class, search_changed);
  gtk_widget_class_bind_template_callback(widget_class, search_activated);
  gtk_widget_class_bind_template_callback(widget_class, search_stopped);
}

static void ms_sidebar_init(MsSidebar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
