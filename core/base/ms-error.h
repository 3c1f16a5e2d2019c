/* Mirscope's error domain. An error may carry the place in a file that it is about. */
#pragma once

#include <glib.h>
#include <stdint.h>

#define MS_ERROR (ms_error_quark())

typedef enum {
  MS_ERROR_SYNTAX,     /* The input is malformed. */
  MS_ERROR_WRONG_KIND, /* The input is some other kind of file. */
  MS_ERROR_LIMIT,      /* The input is past a stated limit. */
  MS_ERROR_USAGE,      /* The request names something that does not exist, or contradicts itself. */
  MS_ERROR_CHILD,      /* llc or a worker failed. */
} MsErrorCode;

typedef struct {
  char *file;
  uint32_t line;   /* From 1. */
  uint32_t column; /* From 1, in characters. */
  char *excerpt;   /* The offending line as valid UTF-8, cut around the place if it is long. */
  uint32_t caret;  /* The place's offset in `excerpt`, in characters. */
  char *sequel;    /* Lines on what else is wrong, or NULL. */
} MsPlace;

GQuark ms_error_quark(void);

/* Sets an error that has no place, from a format and its arguments. Its value is false. */
#define ms_fail(error, code, ...) (g_set_error(error, MS_ERROR, code, __VA_ARGS__), false)

/* Sets an error about `at`, which points into `text`: the whole of the file called `file`. */
void ms_error_set_at(GError **error, MsErrorCode code, const char *file, const char *text,
                     size_t length, const char *at, const char *format, ...) G_GNUC_PRINTF(7, 8);

/* The same by a line and a column in bytes, as other programs give them. Both count from 1. */
void ms_error_set_at_line(GError **error, MsErrorCode code, const char *file, GBytes *text,
                          uint64_t line, uint64_t column, const char *message);
/* Adds a line to the sequel of an error that has a place. */
void ms_error_add_sequel(GError *error, const char *line);

/* For an error that was placed in a part of its file: adds the lines that precede the part. */
void ms_error_add_lines(GError *error, uint32_t n_lines);

/* The error owns the result. NULL if it has no place or is of another domain. */
const MsPlace *ms_error_get_place(const GError *error);

/* "file:line:column: message", the line and a caret; or just the message. No final newline. */
char *ms_error_format(const GError *error);
