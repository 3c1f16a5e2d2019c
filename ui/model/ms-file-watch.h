/* Tells when a file has been written, replaced or removed. Lives on the main thread. */
#pragma once

#include <gio/gio.h>

typedef struct MsFileWatch MsFileWatch;

/* Calls `changed(owner)` once the file is quiet again, until the watch is freed. NULL for what
 * cannot be watched, such as a pipe. */
MsFileWatch *ms_file_watch_new(const char *path, void (*changed)(void *owner), void *owner);
void ms_file_watch_free(MsFileWatch *watch);
