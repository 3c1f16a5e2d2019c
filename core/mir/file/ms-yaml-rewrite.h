/* Rewrites a function that is a flow mapping (`{ name: f, … }`), or has explicit keys (`? name`),
 * with an entry to a line. llc reads those forms and never prints them. */
#pragma once

#include "mir/file/ms-yaml.h"

#include <yaml.h>

/* Makes `document` the rewritten one, which is in `arena`, and aims the scanner at it. */
bool ms_yaml_rewrite(MsScanner *scanner, MsYamlDocument *document, MsArena *arena);

/* 1 for an event that opens a list or a mapping, and -1 for one that closes it. */
static inline int ms_yaml_depth_change(const yaml_event_t *event) {
  return (event->type == YAML_MAPPING_START_EVENT || event->type == YAML_SEQUENCE_START_EVENT) -
         (event->type == YAML_MAPPING_END_EVENT || event->type == YAML_SEQUENCE_END_EVENT);
}
