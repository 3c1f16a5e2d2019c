/* Tunes the allocator for a program that does one job and exits. */
#pragma once

/* Page faults are a third of a run on a large file. After this call the heap grows in huge pages,
 * where the system offers them, and keeps what is freed for reuse. Call it first in main(). */
void ms_heap_prefer_speed(void);
