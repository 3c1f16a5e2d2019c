#include "talk/ms-presenter-style.h"

#include "widgets/ms-style.h"

/* Sizes go by the screen's height, so that the back of a room reads any projector alike. */
#define LINES_PER_SCREEN 36

GtkStyleProvider *ms_presenter_style_add(GdkDisplay *display, int height) {
  const MsPalette *palette = ms_palette(ms_style_theme());
  g_autofree char *css =
      g_strdup_printf("@import url('resource://" MS_RESOURCES "/talk/presenter.css');\n"
                      "window.presenter { font-size: %dpx; background-color: #%08x; }",
                      height / LINES_PER_SCREEN, palette->background);
  GtkCssProvider *provider = gtk_css_provider_new();
  gtk_css_provider_load_from_data(provider, css, -1);
  gtk_style_context_add_provider_for_display(display, GTK_STYLE_PROVIDER(provider),
                                             GTK_STYLE_PROVIDER_PRIORITY_APPLICATION + 1);
  return GTK_STYLE_PROVIDER(provider);
}
