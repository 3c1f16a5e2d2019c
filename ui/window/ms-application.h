/* The application: its command line, its settings and its style. Each run is a process of its own,
 * so that it sees its shell's PATH and can serve as a `git difftool`. */
#pragma once

#include <adwaita.h>

#define MS_TYPE_APPLICATION (ms_application_get_type())
G_DECLARE_FINAL_TYPE(MsApplication, ms_application, MS, APPLICATION, AdwApplication)

/* Call it before any thread starts, since it sets variables of the environment. */
MsApplication *ms_application_new(void);
/* Valid once the application is registered. */
GSettings *ms_application_get_settings(MsApplication *self);
