/* A copy of unsaved work under the user's state folder, which outlives a crash.
 *
 * Its owner holds a lock on it, so a copy that can be locked has been left behind. A recovery is
 * reference-counted; dropping the last reference leaves the copy for another run to find. */
#pragma once

#include "talk/ms-talk.h"

#include <gio/gio.h>

typedef struct MsRecovery MsRecovery;

/* The file that a talk belongs in, as it was when last read or written. Owns nothing. */
typedef struct {
  const char *path;   /* NULL if there is none yet. */
  const char *digest; /* Of its contents, by which another's change is known. May be NULL. */
} MsTalkOrigin;

MsRecovery *ms_recovery_new(MsTalkOrigin origin);
/* One that was left behind, now locked; or NULL. */
MsRecovery *ms_recovery_find_orphan(void);
void ms_recovery_unref(MsRecovery *recovery);

/* Writes `talk` on a thread. Of several in quick succession, the last is sure to be written. */
void ms_recovery_keep(MsRecovery *recovery, MsTalk *talk);
/* Removes the copy. Nothing more is written. */
void ms_recovery_discard(MsRecovery *recovery);

const char *ms_recovery_get_path(const MsRecovery *recovery);
MsTalkOrigin ms_recovery_get_origin(const MsRecovery *recovery);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsRecovery, ms_recovery_unref)
