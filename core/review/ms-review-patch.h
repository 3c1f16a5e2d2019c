/* Reviews one file of a patch. For the review's own use. */
#pragma once

#include "patch/ms-patch.h"
#include "review/ms-review-file.h"

/* With `compares_code`, a .s or .mir file that is no changed test is compared function by function,
 * as in two folders. Blocks. */
void ms_review_patched_file(const MsFileReview *review, const MsFileChange *file, bool is_test,
                            bool compares_code);
