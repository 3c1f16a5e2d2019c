/* The preferences: llc, style, font and animation speed. */
#pragma once

#include <adwaita.h>

#define MS_TYPE_PREFERENCES (ms_preferences_get_type())
G_DECLARE_FINAL_TYPE(MsPreferences, ms_preferences, MS, PREFERENCES, AdwPreferencesWindow)

GtkWindow *ms_preferences_new(GtkWindow *parent, GSettings *settings);
