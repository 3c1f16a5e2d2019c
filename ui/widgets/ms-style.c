#include "widgets/ms-style.h"

#include "model/ms-signals.h"

#include <adwaita.h>
#include <string.h>

#define TOOLTIP_KEY "ms-tooltip"

enum {
  MAX_LABEL_BYTES = 2000,
  MAX_UNBROKEN_BYTES = 16,
};

void ms_widget_set_class(GtkWidget *widget, const char *css_class, bool on) {
  if (on == gtk_widget_has_css_class(widget, css_class))
    return;
  if (on)
    gtk_widget_add_css_class(widget, css_class);
  else
    gtk_widget_remove_css_class(widget, css_class);
}

void ms_widget_set_name_for_readers(GtkWidget *widget, const char *name) {
  gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void ms_box_empty(GtkBox *box) {
  GtkWidget *child = NULL;
  while ((child = gtk_widget_get_first_child(GTK_WIDGET(box))))
    gtk_box_remove(box, child);
}

static char *fit_for_label(const char *text) {
  size_t length = text ? strnlen(text, MAX_LABEL_BYTES) : 0;
  g_autofree char *valid = g_utf8_make_valid(text ? text : "", (gssize)length);
  return length < MAX_LABEL_BYTES ? g_steal_pointer(&valid) : g_strconcat(valid, "…", NULL);
}

static gboolean query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                              GtkTooltip *tooltip) {
  const char *text = g_object_get_data(G_OBJECT(widget), TOOLTIP_KEY);
  gtk_tooltip_set_text(tooltip, text);
  return text != NULL;
}

/* GTK's own setter asks the X server where the pointer is, and a list would wait for an answer on
 * each of its rows. */
void ms_widget_set_tooltip(GtkWidget *widget, const char *text) {
  g_object_set_data_full(G_OBJECT(widget), TOOLTIP_KEY, text && *text ? fit_for_label(text) : NULL,
                         g_free);
  if (!gtk_widget_get_has_tooltip(widget)) {
    gtk_widget_set_has_tooltip(widget, TRUE);
    g_signal_connect(widget, "query-tooltip", G_CALLBACK(query_tooltip), NULL);
  }
}

GtkWidget *ms_line_label_new(const char *css_class) {
  GtkWidget *label =
      g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  if (css_class)
    gtk_widget_add_css_class(label, css_class);
  return label;
}

GtkWidget *ms_paragraph_label_new(const char *text, const char *css_class) {
  GtkWidget *label =
      g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                   "max-width-chars", 1, "hexpand", TRUE, NULL);
  if (css_class)
    gtk_widget_add_css_class(label, css_class);
  ms_label_show(label, text);
  return label;
}

/* Pango would break "bb.3" after its dot, and put a hyphen in the middle of a long opcode. */
static void keep_names_whole(GtkLabel *label, const char *text) {
  g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
  pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
  for (const char *word = text; *word; word += strspn(word, " ")) {
    size_t length = strcspn(word, " ");
    if (length <= MAX_UNBROKEN_BYTES && strcspn(word, ".-/") + 1 < length) {
      PangoAttribute *whole = pango_attr_allow_breaks_new(FALSE);
      whole->start_index = word - text;
      whole->end_index = whole->start_index + length;
      pango_attr_list_insert(attributes, whole);
    }
    word += length;
  }
  gtk_label_set_attributes(label, attributes);
}

void ms_label_show(GtkWidget *label, const char *text) {
  g_autofree char *fitted = fit_for_label(text);
  if (!g_str_equal(gtk_label_get_text(GTK_LABEL(label)), fitted)) {
    gtk_label_set_text(GTK_LABEL(label), fitted);
    if (gtk_label_get_wrap(GTK_LABEL(label)))
      keep_names_whole(GTK_LABEL(label), fitted);
  }
  gtk_widget_set_visible(label, fitted[0] != '\0');
}

GtkWidget *ms_choice_button_new(const char *title, const char *subtitle) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
  GtkWidget *heading = ms_line_label_new("heading");
  ms_label_show(heading, title);
  gtk_box_append(GTK_BOX(box), heading);
  GtkWidget *words = ms_paragraph_label_new(subtitle, "subtitle");
  gtk_label_set_max_width_chars(GTK_LABEL(words), 44);
  gtk_box_append(GTK_BOX(box), words);

  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", box, "has-frame", FALSE, NULL);
  gtk_widget_add_css_class(button, "choice");
  ms_widget_set_name_for_readers(button, gtk_label_get_text(GTK_LABEL(heading)));
  return button;
}

GtkPopover *ms_context_menu_new(GtkBox *parent, GMenuModel *model) {
  GtkWidget *menu = gtk_popover_menu_new_from_model(model);
  g_object_set(menu, "has-arrow", FALSE, "halign", GTK_ALIGN_START, NULL);
  gtk_box_append(parent, menu);
  return GTK_POPOVER(menu);
}

static void build_menu(GtkMenuButton *button, void *model) {
  if (!gtk_menu_button_get_menu_model(button))
    gtk_menu_button_set_menu_model(button, model);
}

void ms_menu_button_set_lazy_model(GtkMenuButton *button, GMenuModel *model) {
  gtk_menu_button_set_create_popup_func(button, build_menu, g_object_ref(model), g_object_unref);
}

MsTheme ms_style_theme(void) {
  AdwStyleManager *manager = adw_style_manager_get_default();
  bool dark = adw_style_manager_get_dark(manager);
  if (adw_style_manager_get_high_contrast(manager))
    return dark ? MS_THEME_CONTRAST_DARK : MS_THEME_CONTRAST_LIGHT;
  return dark ? MS_THEME_DARK : MS_THEME_LIGHT;
}

const char *ms_tone_class(MsTone tone) {
  static const char *const classes[MS_N_TONES] = {
      [MS_TONE_NEUTRAL] = "tone-neutral", [MS_TONE_MUTED] = "tone-muted",
      [MS_TONE_FOCUS] = "tone-focus",     [MS_TONE_GOOD] = "tone-good",
      [MS_TONE_BAD] = "tone-bad",         [MS_TONE_BLUE] = "tone-blue",
      [MS_TONE_ORANGE] = "tone-orange",   [MS_TONE_PURPLE] = "tone-purple",
      [MS_TONE_TEAL] = "tone-teal",
  };
  return classes[tone];
}

static void load_style(GtkCssProvider *provider) {
  const MsPalette *palette = ms_palette(ms_style_theme());
  g_autoptr(GString) css = g_string_new(NULL);
  for (MsTone tone = MS_TONE_NEUTRAL; (int)tone < MS_N_TONES; tone++) {
    g_string_append_printf(css, ".%1$s { color: #%2$08x; } .tag.%1$s { background: #%3$08x; }\n",
                           ms_tone_class(tone), palette->tones[tone].ink,
                           palette->tones[tone].wash);
  }
  /* Where nothing blends windows, as over VNC, a popover's shadow would be a black frame. */
  if (!gdk_display_is_composited(gdk_display_get_default()))
    g_string_append(css, "popover > contents { box-shadow: none; border-radius: 0; }");
  gtk_css_provider_load_from_data(provider, css->str, -1);
}

void ms_style_install(void) {
  GdkDisplay *display = gdk_display_get_default();
  g_autoptr(GtkCssProvider) provider = gtk_css_provider_new();
  load_style(provider);
  gtk_style_context_add_provider_for_display(display, GTK_STYLE_PROVIDER(provider),
                                             GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
  ms_listen(display, "notify::composited", load_style, provider);
  ms_listen(adw_style_manager_get_default(), "notify::dark", load_style, provider);
  ms_listen(adw_style_manager_get_default(), "notify::high-contrast", load_style, provider);
}
