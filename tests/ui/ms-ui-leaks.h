/* Keeps what GLib leaves behind on purpose out of LeakSanitizer's reports. Without the
 * sanitizer this does nothing. */
#pragma once

/* Allocations count from this call on. */
void ms_ui_leaks_begin(void);
/* Reports the leaks so far, and none after. */
void ms_ui_leaks_end(void);
