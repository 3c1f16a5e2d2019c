#include "base/ms-heap.h"

#include <stdint.h>
#include <stdlib.h>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
  HUGE_PAGE = 2 << 20,
  RESERVE = 256 << 20, /* Addresses only: a page takes memory when it is first used. */
  LARGEST_MMAP_THRESHOLD = 32 << 20,
};

void ms_heap_prefer_speed(void) {
  mallopt(M_MMAP_THRESHOLD, LARGEST_MMAP_THRESHOLD);
  mallopt(M_TRIM_THRESHOLD, 2 * RESERVE);
  char *start = sbrk(0);
  mallopt(M_TOP_PAD, RESERVE);
  /* More than a new heap has to spare, so it grows, and by the whole reserve. */
  void *volatile block = malloc(HUGE_PAGE);
  free(block);
  mallopt(M_TOP_PAD, HUGE_PAGE);

  /* A small run stays in the small pages at the start, and never pays for clearing a huge one. */
  start += 2 * HUGE_PAGE - (uintptr_t)start % HUGE_PAGE;
  char *end = sbrk(0);
  if (start < end)
    madvise(start, (size_t)(end - start), MADV_HUGEPAGE);
}
#else
void ms_heap_prefer_speed(void) {
}
#endif
