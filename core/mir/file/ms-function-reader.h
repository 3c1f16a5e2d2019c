/* Reads the YAML document of one machine function. */
#pragma once

#include "mir/debug/ms-metadata.h"
#include "mir/file/ms-yaml.h"
#include "mir/ms-function.h"

/* `function` has its arena, name and target, and `header` what the IR says; this fills in the rest
 * of both. They point into the scanner's text, which the arena must keep alive. */
bool ms_read_function_document(MsScanner *scanner, const MsYamlDocument *document,
                               MsMetadata *metadata, MsFunction *function,
                               MsFunctionHeader *header);
