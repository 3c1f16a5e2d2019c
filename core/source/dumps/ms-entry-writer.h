/* Adds entries to a dump index: reads each dump, and compares it with the last of its function.
 * For one thread. */
#pragma once

#include "source/dumps/ms-dump-index.h"
#include "source/dumps/ms-origins.h"

/* Set the first three members, which it borrows, and leave the rest zero. */
typedef struct {
  MsDumpIndex *dumps;
  MsOrigins *origins;
  MsNotices *notices;  /* NULL unless it is a log. */
  const char *ir_name; /* Of the dump in hand, whose `function` is the name of its timeline. */
  GError *error;       /* Why one of the calls below returned false. */
  /* The last snapshot that was looked at. llc takes one function through many passes at a time, so
   * this spares nearly all reading back. */
  const MsSnapshot *snapshot;
  char *text;
  MsFunction *parsed; /* NULL until it is needed. */
} MsEntryWriter;

void ms_entry_writer_clear(MsEntryWriter *writer);

/* The title stands for an argument that is not known. */
static inline MsDumpIndexNews ms_news_of(const char *title, const char *pass) {
  return (MsDumpIndexNews){.pass = pass ? pass : title, .title = title};
}

MsDumpIndexEntry ms_entry_writer_last(const MsEntryWriter *writer, size_t function);
/* The function as it is last, which the writer owns until the next call; or NULL. */
const MsFunction *ms_entry_writer_read_last(MsEntryWriter *writer, size_t function);
/* Whether the dump has the text that the function has last. False also on an error. */
bool ms_entry_writer_repeats(MsEntryWriter *writer, size_t function, const MsDump *dump);
/* Tells the reader of a log about the dump. */
void ms_entry_writer_tell(const MsEntryWriter *writer, const MsDump *dump, const char *message);

bool ms_entry_writer_add_function(MsEntryWriter *writer, const MsDump *dump, MsDumpIndexNews news);
/* With `only_if_changed`, a dump that repeats the last one adds nothing. */
bool ms_entry_writer_add_result(MsEntryWriter *writer, size_t function, const MsDump *dump,
                                MsDumpIndexNews news, bool only_if_changed);
