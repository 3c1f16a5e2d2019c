#include "window/preferences/ms-preferences.h"

#include "llc/ms-llc-find.h"
#include "model/ms-job.h"
#include "model/ms-signals.h"
#include "widgets/ms-style.h"

#include <glib/gi18n-lib.h>

struct _MsPreferences {
  AdwPreferencesWindow parent_instance;
  GSettings *settings;
  GtkEditable *llc;
  AdwPreferencesRow *llc_status;
  GtkEditable *clang;
  AdwPreferencesRow *clang_status;
  GtkEditable *editor;
  AdwComboRow *style;
  GtkFontChooser *font;
  GtkAdjustment *speed_value;
  GtkAdjustment *timeout;
  GCancellable *finding;
};

G_DEFINE_FINAL_TYPE(MsPreferences, ms_preferences, ADW_TYPE_PREFERENCES_WINDOW)

/* Each by MsTool. */
typedef struct {
  char *names[2];
  char *answers[2];
} Search;

static char *describe_found(const MsLlc *found, const GError *error) {
  g_autofree char *answer =
      !found             ? g_strdup(error->message)
      : found->major > 0 ? g_strdup_printf(_("Uses %s, of LLVM %u."), found->path, found->major)
                         : g_strdup_printf(_("Uses %s."), found->path);
  return g_utf8_make_valid(answer, -1);
}

static void search_work(void *data, GCancellable *cancellable) {
  Search *search = data;
  g_autoptr(GError) no_llc = NULL;
  g_autoptr(GError) no_clang = NULL;
  g_autoptr(MsLlc) llc = ms_llc_find(search->names[MS_TOOL_LLC], &no_llc);
  g_autoptr(MsLlc) clang =
      ms_llc_find_tool(MS_TOOL_CLANG, search->names[MS_TOOL_CLANG], llc, &no_clang);
  search->answers[MS_TOOL_LLC] = describe_found(llc, no_llc);
  search->answers[MS_TOOL_CLANG] = describe_found(clang, no_clang);
}

static void search_done(void *owner, void *data) {
  const MsPreferences *self = owner;
  const Search *search = data;
  adw_preferences_row_set_title(self->llc_status, search->answers[MS_TOOL_LLC]);
  adw_preferences_row_set_title(self->clang_status, search->answers[MS_TOOL_CLANG]);
}

static void search_free(void *data) {
  Search *search = data;
  for (size_t i = 0; i < G_N_ELEMENTS(search->names); i++) {
    g_free(search->names[i]);
    g_free(search->answers[i]);
  }
  g_free(search);
}

static void find_compilers(MsPreferences *self) {
  static const MsJobType type = {search_work, search_done, search_free};
  Search *search = g_new0(Search, 1);
  search->names[MS_TOOL_LLC] = g_settings_get_string(self->settings, "llc");
  search->names[MS_TOOL_CLANG] = g_settings_get_string(self->settings, "clang");
  ms_job_start(&self->finding, &type, self, search);
}

static void apply_compiler(MsPreferences *self, GtkEditable *row) {
  g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(row)));
  g_settings_set_string(self->settings, row == self->llc ? "llc" : "clang", name);
  find_compilers(self);
}

static void style_chosen(MsPreferences *self) {
  g_settings_set_enum(self->settings, "style", (int)adw_combo_row_get_selected(self->style));
}

static void font_set(MsPreferences *self) {
  PangoFontFamily *family = gtk_font_chooser_get_font_family(self->font);
  if (family)
    g_settings_set_string(self->settings, "font", pango_font_family_get_name(family));
}

static void show_font(MsPreferences *self) {
  g_autofree char *family = g_settings_get_string(self->settings, "font");
  g_autoptr(PangoFontDescription) description = pango_font_description_new();
  pango_font_description_set_family(description, *family ? family : "Monospace");
  gtk_font_chooser_set_font_desc(self->font, description);
}

static void reset_font(MsPreferences *self) {
  g_settings_reset(self->settings, "font");
  show_font(self);
}

/* Code is set on a grid. */
static gboolean is_monospace(const PangoFontFamily *family, const PangoFontFace *face, void *data) {
  return pango_font_family_is_monospace((PangoFontFamily *)family);
}

GtkWindow *ms_preferences_new(GtkWindow *parent, GSettings *settings) {
  MsPreferences *self = g_object_new(MS_TYPE_PREFERENCES, "transient-for", parent, NULL);
  self->settings = g_object_ref(settings);
  g_autofree char *llc = g_settings_get_string(settings, "llc");
  gtk_editable_set_text(self->llc, llc);
  g_autofree char *clang = g_settings_get_string(settings, "clang");
  gtk_editable_set_text(self->clang, clang);
  find_compilers(self);
  adw_combo_row_set_selected(self->style, g_settings_get_enum(settings, "style"));
  ms_listen(self->style, "notify::selected", style_chosen, self);
  gtk_font_chooser_set_filter_func(self->font, is_monospace, NULL, NULL);
  show_font(self);
  g_settings_bind(settings, "animation-speed", self->speed_value, "value", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind(settings, "editor", self->editor, "text", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind(settings, "timeout", self->timeout, "value", G_SETTINGS_BIND_DEFAULT);
  return GTK_WINDOW(self);
}

static void ms_preferences_dispose(GObject *object) {
  MsPreferences *self = MS_PREFERENCES(object);
  ms_job_cancel(&self->finding);
  G_OBJECT_CLASS(ms_preferences_parent_class)->dispose(object);
  g_clear_object(&self->settings);
}

static void ms_preferences_class_init(MsPreferencesClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = ms_preferences_dispose;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              MS_RESOURCES "/window/preferences/ms-preferences.ui");
  gtk_widget_class_bind_template_child(widget_class, MsPreferences, llc);
  gtk_widget_class_bind_template_child(widget_class, MsPreferences, llc_status);
  gtk_widget_class_bind_template_child(widget_class, MsPreferences, clang);
  gtk_widget_class_bind_template_child(widget_class, MsPreferences, clang_status);
  gtk_widget_class_bind_template_child(widget_class, MsPreferences, editor);
  gtk_widget_class_bind_template_child(widget_class, MsPreferences, style);
  gtk_widget_class_bind_template_child(widget_class, MsPreferences, font);
  gtk_widget_class_bind_template_child(widget_class, MsPreferences, speed_value);
  gtk_widget_class_bind_template_child(widget_class, MsPreferences, timeout);
  gtk_widget_class_bind_template_callback(widget_class, apply_compiler);
  gtk_widget_class_bind_template_callback(widget_class, font_set);
  gtk_widget_class_bind_template_callback(widget_class, reset_font);
}

static void ms_preferences_init(MsPreferences *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
