/* Runs llc, with no shell, and outlasts whatever it does: crash, hang or print without end. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
  MS_LLC_SUCCEEDED,
  MS_LLC_FAILED, /* It ended with a status other than 0. */
  MS_LLC_CRASHED,
  /* It was stopped: */
  MS_LLC_HUNG,
  MS_LLC_FLOODED,
  MS_LLC_CANCELLED,
} MsLlcEnd;

/* Takes the next bytes of llc's standard error. Returns false to call them a flood. */
typedef bool (*MsLlcSink)(const char *bytes, size_t length, void *data);

/* Owns nothing. */
typedef struct {
  const char *const *argv;
  GBytes *input;    /* For standard input. May be NULL. */
  bool keep_output; /* Otherwise standard output is thrown away. */
  uint32_t silence_seconds;
  MsLlcSink sink; /* With none, the start of standard error is kept in the result. */
  void *sink_data;
} MsLlcProcess;

/* Owns its members. */
typedef struct {
  MsLlcEnd end;
  char *summary; /* A sentence on how it ended, or NULL if it succeeded. */
  GString *output;
  GString *messages;
} MsLlcResult;

/* Blocks until llc and its children are gone. Fails only if it cannot be started. An llc that must
 * be stopped is first made to abort, so that it prints which pass it is in. */
bool ms_llc_process_run(const MsLlcProcess *process, MsLlcResult *result, GCancellable *cancellable,
                        GError **error);
void ms_llc_result_clear(MsLlcResult *result);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsLlcResult, ms_llc_result_clear)
