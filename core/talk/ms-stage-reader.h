/* Reads the functions and stages of a talk's file. */
#pragma once

#include "talk/ms-field-reader.h"

/* Fills the reader's table of stages from the mapping at the file's root. */
bool ms_read_stages(MsFieldReader *fields, const yaml_node_t *root);
