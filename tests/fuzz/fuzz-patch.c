/* The reader of patches and of CHECK lines, and all that a review makes of them. */

#include "ms-fuzz.h"

#include "review/report/ms-report-html.h"

#include <glib/gstdio.h>

static void print_report(MsReview *review) {
  g_autoptr(MsDigest) digest = ms_review_digest(review);
  g_autoptr(GString) html = g_string_new(NULL);
  MsReport report = {.review = review, .digest = digest, .last_alone = digest->n_rows};
  ms_report_print_index(html, &report);
  for (uint32_t i = ms_review_progress(review).n_failures; i < digest->n_rows; i++)
    g_assert_true(ms_report_print_page(html, &report, i + 1, NULL));
  g_assert_true(g_utf8_validate(html->str, (gssize)html->len, NULL));
}

/* The checkout has no tests, so those that are whole come from the patch itself. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(GBytes) bytes = ms_fuzz_bytes(data, size);
  g_autofree char *empty = g_dir_make_tmp("mirscope-fuzz-XXXXXX", NULL);
  MsReviewRequest request = {.patch = "fuzz.patch", .patch_text = bytes, .repository = empty};
  g_autoptr(MsReview) review = ms_review_new(&request, NULL);
  ms_review_run(review, NULL);
  g_rmdir(empty);
  print_report(review);
  return 0;
}
