/* Work that is done once, by whichever thread asks first, and that may fail or be cancelled. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

/* Private. Owns its members. */
typedef struct {
  GMutex lock;
  GCond ended;
  bool is_running;
  bool is_done;
  GError *failure;
} MsOnce;

typedef bool (*MsOnceWork)(void *data, GCancellable *cancellable, GError **error);

void ms_once_init(MsOnce *once);
void ms_once_clear(MsOnce *once);

/* Does the work, or waits for the thread that does, and gives its outcome. Work that is cancelled
 * is done anew for the next to ask. */
bool ms_once_run(MsOnce *once, MsOnceWork work, void *data, GCancellable *cancellable,
                 GError **error);
/* Does not wait for the work. */
bool ms_once_has_succeeded(MsOnce *once);
