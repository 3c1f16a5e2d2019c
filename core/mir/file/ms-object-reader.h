/* Reads a function's stack objects, constants and jump tables, from MIR and from llc's dumps. The
 * strings of what is read go into the arena. */
#pragma once

#include "mir/file/ms-yaml.h"
#include "mir/ms-object.h"

/* Appends the MsObjects that an entry of a function's document declares, if it is of that sort. */
void ms_read_yaml_objects(MsArena *arena, const MsYamlEntry *entry, GArray *objects);

/* Whether a line of a dump, less its indentation, declares an object. */
bool ms_is_dumped_object(const char *line);
/* Reads such lines for as long as there are any, and leaves the scanner behind them. */
MsObjects ms_read_dumped_objects(MsArena *arena, MsScanner *scanner);
