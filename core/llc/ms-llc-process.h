/* Runs llc or clang, with no shell, and outlasts whatever it does: crash, hang or print without
 * end. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
  MS_LLC_SUCCEEDED,
  MS_LLC_FAILED, /* It ended with a status other than 0, or does not know the processor. */
  MS_LLC_CRASHED,
  /* It was stopped: */
  MS_LLC_HUNG,
  MS_LLC_FLOODED,
  MS_LLC_CANCELLED,
  MS_LLC_INTERRUPTED, /* By Ctrl+C. */
} MsLlcEnd;

/* Nothing tells a pass that is slow from one that never ends, so the user is asked to. */
enum {
  MS_LLC_SLOW_SECONDS = 10,        /* Of silence, after which the user is told. */
  MS_LLC_UNATTENDED_SECONDS = 300, /* The usual limit where there is nobody to tell. */
};

/* How to wait for an llc that prints nothing. All zeros waits for ever, without a word. */
typedef struct {
  uint32_t limit_seconds;
  /* Once llc is slow, Ctrl+C stops it and any other such, and not Mirscope. */
  bool interruptible;
  /* Called each second while llc is slow, and with 0 when it no longer is. */
  void (*slow)(uint32_t seconds, void *data);
  void *data;
} MsLlcPatience;

/* A name for a second output, which is in memory and so cannot be left behind. */
#define MS_LLC_SIDE_FILE "/dev/fd/3"

/* Takes the next bytes of llc's standard error. Returns false to call them a flood. */
typedef bool (*MsLlcSink)(const char *bytes, size_t length, void *data);

/* Owns nothing. */
typedef struct {
  const char *const *argv;
  GBytes *input;       /* For standard input. May be NULL. */
  bool keep_output;    /* Otherwise standard output is thrown away. */
  bool keep_side_file; /* What it writes to MS_LLC_SIDE_FILE. */
  MsLlcPatience patience;
  MsLlcSink sink; /* With none, the start of standard error is kept in the result. */
  void *sink_data;
  const char *name; /* What messages call it. NULL is "llc". */
} MsLlcProcess;

/* Owns its members. */
typedef struct {
  MsLlcEnd end;
  bool was_slow; /* When it was stopped. */
  char *summary; /* A sentence on how it ended, or NULL if it succeeded. */
  GString *output;
  GString *messages;
  GString *side_file;
} MsLlcResult;

/* Blocks until llc and its children are gone. Fails only if it cannot be started. An llc that must
 * be stopped is first made to abort, so that it prints which pass it is in. */
bool ms_llc_process_run(const MsLlcProcess *process, MsLlcResult *result, GCancellable *cancellable,
                        GError **error);
void ms_llc_result_clear(MsLlcResult *result);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsLlcResult, ms_llc_result_clear)
