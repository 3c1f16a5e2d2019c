#include "mir/ms-attribute.h"

#include <string.h>

const char *ms_header_attribute(const MsFunctionHeader *header, const char *quoted_name) {
  const char *found = header->signature ? strstr(header->signature, quoted_name) : NULL;
  if (!found && header->attributes)
    found = strstr(header->attributes, quoted_name);
  return found ? found + strlen(quoted_name) + (found[strlen(quoted_name)] == '=') : "";
}
