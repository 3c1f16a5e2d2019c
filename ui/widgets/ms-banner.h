/* A few sentences across the top of the graph. It is hidden while it has none.
 *
 * Signal: `closed`, when the user closes it; the owner then hides it or says something else. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

#define MS_TYPE_BANNER (ms_banner_get_type())
G_DECLARE_FINAL_TYPE(MsBanner, ms_banner, MS, BANNER, GtkBox)

/* Owns nothing. The text is plain, and any of it may be NULL. */
typedef struct {
  const char *title;
  const char *text;
  const char *details; /* In the font of code, behind a disclosure: a program's own output. */
  bool alarming;
  bool closable;
  const char *button; /* The label of one that activates `action`. */
  const char *action;
} MsBannerText;

/* NULL hides the banner. */
void ms_banner_show(MsBanner *self, const MsBannerText *text);
