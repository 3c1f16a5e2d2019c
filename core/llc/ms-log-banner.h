/* The line with which llc announces a dump, in each of its forms. */
#pragma once

#include "llc/ms-log-reader.h"

/* Owns its members. */
typedef struct {
  MsDumpKind kind;
  char *title;
  char *pass;       /* NULL if the line lacks it and the title is not known. */
  char *function;   /* NULL if the line does not name it. */
  char *rest;       /* What follows it on its line, or NULL. */
  char *margin;     /* What stands left of it. */
  bool is_whole;    /* It ends as llc ends it. */
  bool unchanged;   /* "omitted because no change" */
  bool is_filtered; /* "filtered out" */
  bool has_dump;
  bool is_of_ir; /* Of a pass over LLVM IR, which may print any part of a function. */
} MsLogBanner;

/* Returns false, and leaves `banner` alone, if `line` is not one. */
bool ms_log_banner_parse(MsLogBanner *banner, const char *line);
MsLogBanner ms_log_banner_copy(const MsLogBanner *banner);
void ms_log_banner_clear(MsLogBanner *banner);
