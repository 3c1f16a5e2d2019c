/* What a patch does to one file: the functions whose CHECK lines change, and the other lines. */
#pragma once

#include "mir/ms-function.h"
#include "patch/ms-patch.h"

/* One function, under all the RUN lines that see the same change in it. */
typedef struct {
  const char *function;
  const char *prefixes; /* For people: "GFX9, GFX10", or "CHECK → X86" after a split. */
  /* Both are NULL if the lines are not code. Otherwise one is only if it is added or removed. */
  MsFunction *before;
  MsFunction *after;
  bool is_added;
  bool is_removed;
  bool is_in_both;      /* Both versions of the test have the function, checked or not. */
  bool is_same;         /* Each RUN line expects what it did, under whichever prefix. */
  bool is_fragment;     /* The rest of the function is not known. */
  bool differs_in_data; /* See ms_check_bodies_differ_in_data(). */
  uint32_t n_targets;   /* With different labels. */
  MsTarget *const *targets;
  const char *diff;  /* Of the lines as they are written. */
  const char *lines; /* All of both versions, with no numbers: what tells it from another change. */
  uint32_t n_lines;  /* Those that the diff adds and removes. */
} MsCheckChange;

/* Owns all that it points to. */
typedef struct {
  MsArena *arena;
  GArray *functions;    /* Of MsCheckChange. */
  uint32_t n_functions; /* Different names, changed or not. */
  GString *rest;        /* A plain diff of every changed line that belongs to none of them. */
  uint32_t n_rest_lines;
  bool rest_is_blank; /* Only the separators of prefixes, blank lines, and blanks at the ends of
                         lines. */
} MsTestChange;

/* With `is_test` false, all of the file is `rest`. `options` is what the user says of the target.
 * Any thread may call this. */
MsTestChange *ms_test_change_new(const MsFileChange *file, bool is_test,
                                 const MsTargetSpec *options);
void ms_test_change_free(MsTestChange *change);

/* For this folder. The first takes over the functions, and copies the rest of `check`. */
void ms_test_change_add(MsTestChange *change, MsCheckChange check);
void ms_test_change_add_fragments(MsTestChange *change, const MsFileChange *file,
                                  const MsTargetSpec *options);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsTestChange, ms_test_change_free)
