/* Mirscope's settings. The schema is found beside the program or on the system, and the values are
 * kept in mirscope/settings.ini under the user's configuration folder, which needs no D-Bus. */
#pragma once

#include <gio/gio.h>

GSettings *ms_settings_new(void);
