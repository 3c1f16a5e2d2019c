/* Shorthand for the tables of fields. */
#pragma once

#include "talk/ms-talk-schema.h"

#define AT(Type, member) .offset = offsetof(Type, member)
#define LIST_OF(Type, member, count, table)                                                  \
  MS_FIELD_LIST, AT(Type, member), .count_offset = offsetof(Type, count), .fields = (table), \
                                   .size = sizeof(*((Type *)NULL)->member)
#define POINTER_TO(Type, member, table) \
  MS_FIELD_POINTER, AT(Type, member), .fields = (table), .size = sizeof(*((Type *)NULL)->member)
