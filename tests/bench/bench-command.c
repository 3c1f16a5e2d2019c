/* Times a command: bench-command SECONDS STATUS COMMAND [ARGUMENT…]
 *
 * Runs it again and again for about that long, and at least once. Prints the median wall time and
 * processor time in milliseconds and the peak memory in megabytes, children included. The
 * command's own output is thrown away, and it must exit with STATUS or less. */
#include <fcntl.h>
#include <glib.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
  MAX_RUNS = 101
};

static double milliseconds(struct timeval time) {
  return (double)time.tv_sec * 1e3 + (double)time.tv_usec / 1e3;
}

static bool run(char **command, int worst_status, struct rusage *usage) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child;
  int status;
  bool ended = posix_spawnp(&child, command[0], &actions, NULL, command, environ) == 0 &&
               wait4(child, &status, 0, usage) == child;
  posix_spawn_file_actions_destroy(&actions);
  return ended && WIFEXITED(status) && WEXITSTATUS(status) <= worst_status;
}

static int ascending(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values, size_t n) {
  qsort(values, n, sizeof *values, ascending);
  return values[n / 2];
}

int main(int argc, char **argv) {
  if (argc < 4) {
    fprintf(stderr, "usage: bench-command SECONDS STATUS COMMAND [ARGUMENT...]\n");
    return 2;
  }
  int64_t end = g_get_monotonic_time() + (int64_t)(g_ascii_strtod(argv[1], NULL) * G_USEC_PER_SEC);
  double wall[MAX_RUNS];
  double processor[MAX_RUNS];
  long peak = 0;
  size_t n = 0;
  do {
    struct rusage usage;
    int64_t start = g_get_monotonic_time();
    if (!run(argv + 3, (int)g_ascii_strtoll(argv[2], NULL, 10), &usage)) {
      fprintf(stderr, "bench-command: %s failed\n", argv[3]);
      return 2;
    }
    wall[n] = (double)(g_get_monotonic_time() - start) / 1e3;
    processor[n++] = milliseconds(usage.ru_utime) + milliseconds(usage.ru_stime);
    peak = MAX(peak, usage.ru_maxrss);
  } while (n < MAX_RUNS && g_get_monotonic_time() < end);
  printf("%.3f %.3f %.1f\n", median(wall, n), median(processor, n), (double)peak * 1024 / 1e6);
  return 0;
}
