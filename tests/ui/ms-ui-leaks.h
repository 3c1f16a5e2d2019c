/* Keeps what GLib leaves behind on purpose out of LeakSanitizer's reports. Without the
 * sanitizer this does nothing. */
#pragma once

/* Allocations count from this call on. */
void ms_ui_leaks_begin(void);
/* Reports the leaks so far, and none after. GTK 4.8's file chooser leaks on its own threads,
 * where no suppression can name it, so tests that open one come last and call this first. */
void ms_ui_leaks_end(void);
