/* Small helpers that keep labels and colours alike across the window. The classes are in style.css.
 */
#pragma once

#include "scene/ms-palette.h"

#include <gtk/gtk.h>

/* Where the window's resources are. */
#define MS_RESOURCES "/org/mirscope/Mirscope"

void ms_widget_set_class(GtkWidget *widget, const char *css_class, bool on);
void ms_widget_set_name_for_readers(GtkWidget *widget, const char *name);
void ms_box_empty(GtkBox *box);
/* Takes any bytes, or NULL. */
void ms_widget_set_tooltip(GtkWidget *widget, const char *text);

/* A label that starts at the left and is cut short where there is no room. */
GtkWidget *ms_line_label_new(const char *css_class);
/* One that wraps, and asks for no width of its own. */
GtkWidget *ms_paragraph_label_new(const char *text, const char *css_class);
/* Shows any bytes as plain text, cut to a length that is quick to set. NULL or "" hides the label.
 */
void ms_label_show(GtkWidget *label, const char *text);

/* A flat button with a title over a few words. */
GtkWidget *ms_choice_button_new(const char *title, const char *subtitle);
/* A menu that opens beside the pointer, in the coordinates of `parent`. */
GtkPopover *ms_context_menu_new(GtkBox *parent, GMenuModel *model);
/* The menu's widgets are made when it first opens, which keeps them out of the program's start. */
void ms_menu_button_set_lazy_model(GtkMenuButton *button, GMenuModel *model);

/* The scene's theme that matches the desktop. */
MsTheme ms_style_theme(void);
/* The class that gives a widget the ink and wash of `tone`. */
const char *ms_tone_class(MsTone tone);
/* Styles the display with the palette of the scene, now and whenever the theme changes. */
void ms_style_install(void);
