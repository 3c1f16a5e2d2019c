#include "llc/ms-llc-process.h"

#include "base/ms-cancel.h"
#include "base/ms-file.h"
#include "base/ms-install.h"
#include "base/ms-limits.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <glib-unix.h>
#include <glib/gi18n-lib.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#define HEAP_STEP_BYTES "16777216"

enum {
  CHUNK_BYTES = 256 * 1024,
  PIPE_BYTES = 1024 * 1024, /* Lets llc go on while a dump is being compared. */
  KEPT_MESSAGE_BYTES = 64 * 1024,
  MAX_MESSAGE_BYTES = 256 * 1024 * 1024,
  ABORT_GRACE_MS = 1000,
  SCRIPT_GRACE_MS = 200,
  SIDE_FILE_FD = 3,
  TRICKLE_BYTES = 4096,
  TRICKLE_PAUSE_US = 1000,
};

typedef struct {
  const MsLlcProcess *process;
  MsLlcResult *result;
  GSubprocess *child;
  pid_t pid;
  GSource *alarm; /* The next second of silence; once llc is stopped, the end of its grace. */
  uint32_t silent_seconds;
  GArray *descendants;
  char *chunk;
  size_t message_bytes;
  int error_fd;
  int output_fd;
  size_t n_error_chunks;
  bool ignores_processor;
  bool stopped;
  bool exited;
  bool ends_program; /* Ctrl+C came while llc was not slow, and so has its usual meaning. */
} Run;

/* How many are slow now. Ctrl+C reaches all that run, and has its usual meaning only if none was.
 */
static gint n_slow;
static _Atomic int64_t slow_interrupted_at;

void ms_llc_result_clear(MsLlcResult *result) {
  g_free(result->summary);
  if (result->output)
    g_string_free(result->output, true);
  if (result->messages)
    g_string_free(result->messages, true);
  if (result->side_file)
    g_string_free(result->side_file, true);
  *result = (MsLlcResult){0};
}

/* Stopping. */

static pid_t parent_of(const char *pid) {
  g_autofree char *path = g_build_filename("/proc", pid, "status", NULL);
  g_autofree char *status = NULL;
  const char *field =
      g_file_get_contents(path, &status, NULL, NULL) ? strstr(status, "\nPPid:") : NULL;
  return field ? (pid_t)g_ascii_strtoll(field + strlen("\nPPid:"), NULL, 10) : 0;
}

/* The user's llc may be a script around the real one. A process group would find that too, but
 * would take it out of the reach of Ctrl+C. */
static void find_descendants(GArray *found, pid_t root) {
  g_autoptr(GHashTable) parents = g_hash_table_new(NULL, NULL);
  g_autoptr(GDir) proc = g_dir_open("/proc", 0, NULL);
  for (const char *name; proc && (name = g_dir_read_name(proc));) {
    if (g_ascii_isdigit(*name))
      g_hash_table_insert(parents, GINT_TO_POINTER(g_ascii_strtoll(name, NULL, 10)),
                          GINT_TO_POINTER(parent_of(name)));
  }
  GHashTableIter iter;
  g_hash_table_iter_init(&iter, parents);
  for (void *key, *up; g_hash_table_iter_next(&iter, &key, &up);) {
    for (guint left = g_hash_table_size(parents); left > 0 && up && GPOINTER_TO_INT(up) != root;
         left--)
      up = g_hash_table_lookup(parents, up);
    pid_t pid = GPOINTER_TO_INT(key);
    if (GPOINTER_TO_INT(up) == root)
      g_array_append_val(found, pid);
  }
}

static void signal_descendants(const Run *run, int number) {
  for (guint i = 0; i < run->descendants->len; i++)
    kill(g_array_index(run->descendants, pid_t, i), number);
}

static void set_alarm(Run *run, int64_t milliseconds) {
  g_source_set_ready_time(run->alarm, g_get_monotonic_time() + milliseconds * 1000);
}

static void stop(Run *run, MsLlcEnd why) {
  if (run->stopped)
    return;
  run->stopped = true;
  run->result->end = why;
  run->result->was_slow = run->silent_seconds >= MS_LLC_SLOW_SECONDS;
  if (run->exited || run->pid == 0)
    return;
  /* In a flood nobody reads on to the stack dump. */
  int number = why == MS_LLC_FLOODED ? SIGKILL : SIGABRT;
  find_descendants(run->descendants, run->pid);
  signal_descendants(run, number);
  g_subprocess_send_signal(run->child, number);
  set_alarm(run, ABORT_GRACE_MS);
}

/* Silence is counted in ticks, so the time that the machine sleeps or the job is suspended is not.
 */
static void set_silence(Run *run, uint32_t seconds) {
  const MsLlcPatience *patience = &run->process->patience;
  if (patience->slow && MAX(seconds, run->silent_seconds) >= MS_LLC_SLOW_SECONDS)
    patience->slow(seconds, patience->data);
  g_atomic_int_add(&n_slow,
                   (seconds >= MS_LLC_SLOW_SECONDS) - (run->silent_seconds >= MS_LLC_SLOW_SECONDS));
  run->silent_seconds = seconds;
  set_alarm(run, 1000);
}

/* Reading. */

static bool take_messages(Run *run, size_t length) {
  if (run->process->sink)
    return run->process->sink(run->chunk, length, run->process->sink_data);
  GString *kept = run->result->messages;
  g_string_append_len(kept, run->chunk, (gssize)MIN(length, KEPT_MESSAGE_BYTES - kept->len));
  run->message_bytes += length;
  return run->message_bytes <= MAX_MESSAGE_BYTES;
}

/* llc only warns, in its first few writes, and goes on to make code for a generic processor. What
 * follows the warning is dropped. */
static bool refuses_processor(Run *run, size_t length) {
  enum {
    FIRST_CHUNKS = 8,
    FIRST_BYTES = 512
  };
  static const char warning[] = "' is not a recognized processor";
  if (run->ignores_processor || run->n_error_chunks++ >= FIRST_CHUNKS)
    return run->ignores_processor;
  const char *found = g_strstr_len(run->chunk, (gssize)MIN(length, FIRST_BYTES), warning);
  run->ignores_processor = found != NULL;
  if (found)
    take_messages(run, found - run->chunk + strlen(warning));
  return run->ignores_processor;
}

static bool take_output(Run *run, size_t length) {
  if (run->result->output->len + length > MS_MAX_FILE_BYTES)
    return false;
  g_string_append_len(run->result->output, run->chunk, (gssize)length);
  return true;
}

static ssize_t read_chunk(Run *run, int fd) {
  ssize_t got = read(fd, run->chunk, CHUNK_BYTES);
  if (got <= 0)
    return got;
  if (fd == run->error_fd && refuses_processor(run, (size_t)got))
    stop(run, MS_LLC_FAILED);
  else if (!(fd == run->error_fd ? take_messages : take_output)(run, (size_t)got))
    stop(run, MS_LLC_FLOODED);
  if (!run->stopped)
    set_silence(run, 0);
  return got;
}

/* What llc wrote before it ended fits in the pipe. A child that it left may write for ever. */
static void drain(Run *run, int fd) {
  ssize_t got = 0;
  for (ssize_t left = PIPE_BYTES; fd >= 0 && left > 0 && (got = read_chunk(run, fd)) > 0;)
    left -= got;
}

/* The event loop. */

/* llc writes much of its text a word at a time. To wake for each word costs both sides more than
 * the text does. */
static gboolean on_readable(int fd, GIOCondition condition, void *run) {
  ssize_t got = read_chunk(run, fd);
  if (got > 0 && got < TRICKLE_BYTES && !(condition & G_IO_HUP))
    g_usleep(TRICKLE_PAUSE_US);
  return got > 0 || (got < 0 && (errno == EAGAIN || errno == EINTR));
}

static gboolean on_cancelled(int fd, GIOCondition condition, void *run) {
  stop(run, MS_LLC_CANCELLED);
  return G_SOURCE_REMOVE;
}

static gboolean on_interrupt(void *data) {
  Run *run = data;
  int64_t now = g_get_monotonic_time();
  if (g_atomic_int_get(&n_slow) > 0)
    slow_interrupted_at = now;
  /* The slow one may be gone by the time that this one learns of the same Ctrl+C. */
  run->ends_program = now - slow_interrupted_at > G_TIME_SPAN_SECOND;
  stop(run, MS_LLC_INTERRUPTED);
  return G_SOURCE_REMOVE;
}

static gboolean on_alarm(void *data) {
  Run *run = data;
  g_source_set_ready_time(run->alarm, -1);
  if (run->stopped)
    g_subprocess_force_exit(run->child);
  else if (run->silent_seconds + 1 == run->process->patience.limit_seconds)
    stop(run, MS_LLC_HUNG);
  else
    set_silence(run, run->silent_seconds + 1);
  return G_SOURCE_CONTINUE;
}

static void on_exited(GObject *child, GAsyncResult *result, void *data) {
  g_subprocess_wait_finish(G_SUBPROCESS(child), result, NULL);
  ((Run *)data)->exited = true;
}

static gboolean dispatch_alarm(GSource *source, GSourceFunc callback, void *data) {
  return callback(data);
}

static GSource *attach(GSource *source, GSourceFunc callback, Run *run) {
  g_source_set_callback(source, callback, run, NULL);
  g_source_attach(source, g_main_context_get_thread_default());
  g_source_unref(source);
  return source;
}

static int watch_pipe(Run *run, GInputStream *stream) {
  if (!stream)
    return -1;
  int fd = g_unix_input_stream_get_fd(G_UNIX_INPUT_STREAM(stream));
  g_unix_set_fd_nonblocking(fd, true, NULL);
  fcntl(fd, F_SETPIPE_SZ, PIPE_BYTES);
  attach(g_unix_fd_source_new(fd, G_IO_IN | G_IO_HUP), G_SOURCE_FUNC(on_readable), run);
  return fd;
}

static void watch(Run *run, GCancellable *cancellable) {
  static GSourceFuncs alarm_funcs = {.dispatch = dispatch_alarm};
  g_autoptr(GMainContext) context = g_main_context_new();
  g_main_context_push_thread_default(context);
  /* The alarm comes first, since it would still be dispatched after a slow sink had put it off. */
  run->alarm = attach(g_source_new(&alarm_funcs, sizeof(GSource)), on_alarm, run);
  set_silence(run, 0);
  if (run->process->patience.interruptible)
    attach(g_unix_signal_source_new(SIGINT), on_interrupt, run);
  run->error_fd = watch_pipe(run, g_subprocess_get_stderr_pipe(run->child));
  run->output_fd = watch_pipe(run, g_subprocess_get_stdout_pipe(run->child));
  if (cancellable)
    attach(ms_cancel_source_new(cancellable), G_SOURCE_FUNC(on_cancelled), run);
  g_subprocess_wait_async(run->child, NULL, on_exited, run);
  while (!run->exited)
    g_main_context_iteration(context, true);
  g_cancellable_release_fd(cancellable);
  /* A script dies at once, while the llc under it has its stack to print. */
  if (run->descendants->len > 0 && run->result->end != MS_LLC_FLOODED)
    g_usleep(SCRIPT_GRACE_MS * G_TIME_SPAN_MILLISECOND);
  signal_descendants(run, SIGKILL);
  drain(run, run->error_fd);
  drain(run, run->output_fd);
  set_silence(run, 0);
  g_main_context_pop_thread_default(context);
}

/* Starting and ending. */

/* A file in memory, unlike a pipe, needs nobody to feed it. */
static int open_input(GBytes *input, GError **error) {
  size_t length = 0;
  const char *bytes = g_bytes_get_data(input, &length);
  int fd = memfd_create("llc-input", MFD_CLOEXEC);
  if (fd >= 0 && pwrite(fd, bytes, length, 0) == (ssize_t)length)
    return fd;
  g_set_error(error, G_IO_ERROR, g_io_error_from_errno(errno), _("cannot hand llc its input: %s"),
              g_strerror(errno));
  if (fd >= 0)
    close(fd);
  return -1;
}

/* Ctrl+C reaches llc too, which would die without naming its pass. Blocking it gets past LLVM's
 * handler, and ignoring it lasts once a crash has removed that and unblocked everything. */
static void shield_from_interrupt(void *parent) {
  ms_install_die_with_parent(parent);
  sigset_t held;
  sigemptyset(&held);
  sigaddset(&held, SIGINT);
  sigprocmask(SIG_BLOCK, &held, NULL);
  sigaction(SIGINT, &(struct sigaction){.sa_handler = SIG_IGN}, NULL);
}

static GSubprocess *spawn(const MsLlcProcess *process, int side_fd, GError **error) {
  g_autoptr(GSubprocessLauncher) launcher = ms_install_new_launcher(
      G_SUBPROCESS_FLAGS_STDERR_PIPE |
      (process->keep_output ? G_SUBPROCESS_FLAGS_STDOUT_PIPE : G_SUBPROCESS_FLAGS_STDOUT_SILENCE));
  /* Naming the frames of a crash can take llvm-symbolizer minutes in a debug build. */
  g_subprocess_launcher_setenv(launcher, "LLVM_DISABLE_SYMBOLIZATION", "1", false);
  /* Otherwise glibc maps the memory for each dump anew, and gives it back. */
  g_subprocess_launcher_setenv(launcher, "MALLOC_TOP_PAD_", HEAP_STEP_BYTES, false);
  g_subprocess_launcher_setenv(launcher, "MALLOC_MMAP_THRESHOLD_", HEAP_STEP_BYTES, false);
  if (process->input) {
    int fd = open_input(process->input, error);
    if (fd < 0)
      return NULL;
    g_subprocess_launcher_take_stdin_fd(launcher, fd);
  }
  if (side_fd >= 0)
    g_subprocess_launcher_take_fd(launcher, fcntl(side_fd, F_DUPFD_CLOEXEC, 0), SIDE_FILE_FD);
  if (process->patience.interruptible)
    g_subprocess_launcher_set_child_setup(launcher, shield_from_interrupt,
                                          GINT_TO_POINTER(getpid()), NULL);
  return g_subprocess_launcher_spawnv(launcher, process->argv, error);
}

static char *summarise(const Run *run) {
  uint32_t seconds = run->process->patience.limit_seconds;
  const char *name = run->process->name ? run->process->name : "llc";
  switch (run->result->end) {
  case MS_LLC_FAILED:
    if (run->ignores_processor)
      return g_strdup(_("This llc does not know the processor. Choose a newer llc."));
    return g_strdup_printf(_("%s failed with status %d."), name,
                           g_subprocess_get_exit_status(run->child));
  case MS_LLC_CRASHED:
    if (g_subprocess_get_term_sig(run->child) == SIGKILL)
      return g_strdup_printf(_("%s was killed from outside, as happens when memory runs out."),
                             name);
    return g_strdup_printf(_("%s crashed (%s)."), name,
                           g_strsignal(g_subprocess_get_term_sig(run->child)));
  case MS_LLC_HUNG:
    return g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE,
                    "%s hung or is very slow: it was stopped after %u second of silence. "
                    "Set that limit with --timeout, or in the preferences.",
                    "%s hung or is very slow: it was stopped after %u seconds of silence. "
                    "Set that limit with --timeout, or in the preferences.",
                    seconds),
        name, seconds);
  case MS_LLC_FLOODED:
    return g_strdup_printf(_("%s flooded its output, and was stopped."), name);
  case MS_LLC_CANCELLED:
  case MS_LLC_INTERRUPTED:
    return g_strdup_printf(_("%s was cancelled."), name);
  default:
    return NULL;
  }
}

static bool run_child(const MsLlcProcess *process, int side_fd, MsLlcResult *result,
                      GCancellable *cancellable, GError **error) {
  g_autoptr(GSubprocess) child = spawn(process, side_fd, error);
  if (!child)
    return false;
  *result = (MsLlcResult){.output = g_string_new(NULL),
                          .messages = g_string_new(NULL),
                          .side_file = g_string_new(NULL)};
  g_autofree char *chunk = g_malloc(CHUNK_BYTES);
  g_autoptr(GArray) descendants = g_array_new(false, false, sizeof(pid_t));
  Run run = {process, result, child, .descendants = descendants, .chunk = chunk};
  const char *identifier = g_subprocess_get_identifier(child);
  run.pid = identifier ? (pid_t)g_ascii_strtoll(identifier, NULL, 10) : 0;
  /* To Linux a limit of 1 means no core file and no crash reporter either. */
  if (run.pid != 0)
    prlimit(run.pid, RLIMIT_CORE, &(struct rlimit){1, 1}, NULL);

  watch(&run, cancellable);
  if (run.ends_program && signal(SIGINT, SIG_DFL) != SIG_ERR)
    raise(SIGINT);
  if (!run.stopped && !g_subprocess_get_successful(child))
    result->end = g_subprocess_get_if_signaled(child) ? MS_LLC_CRASHED : MS_LLC_FAILED;
  result->summary = summarise(&run);
  return true;
}

bool ms_llc_process_run(const MsLlcProcess *process, MsLlcResult *result, GCancellable *cancellable,
                        GError **error) {
  int side_fd = process->keep_side_file ? memfd_create("llc-side-file", MFD_CLOEXEC) : -1;
  bool has_run = run_child(process, side_fd, result, cancellable, error);
  if (side_fd < 0)
    return has_run;
  if (has_run && (lseek(side_fd, 0, SEEK_SET) != 0 ||
                  !ms_file_read_rest(side_fd, MS_LLC_SIDE_FILE, result->side_file, NULL)))
    g_string_truncate(result->side_file, 0);
  close(side_fd);
  return has_run;
}
