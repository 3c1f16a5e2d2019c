/* How the sidebar's search field matches names. */
#pragma once

#include <stdbool.h>
#include <string.h>

/* An empty filter matches every name, and NULL is no name. */
static inline bool ms_filter_matches(const char *filter, const char *name) {
  return name && strcasestr(name, filter) != NULL;
}
