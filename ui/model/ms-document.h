/* What a window has open: a source, its functions, and the timeline of the chosen one.
 *
 *     MsDocument ─► MsNavigator ─► MsDisplay ─► MsPlayer
 *                       └─► MsChecker
 *
 * They all last as long as their window, whatever it opens. They hold no widget, live on the main
 * thread, and do all slow work in jobs.
 *
 * Signals: `opened` (another source, or none), `functions-changed` (more of them, or more known of
 * them), `function-chosen`, and `status-changed` (opening, progress, or the error). */
#pragma once

#include "model/ms-checker.h"
#include "model/ms-navigator.h"
#include "model/ms-origin.h"

#define MS_TYPE_DOCUMENT (ms_document_get_type())
G_DECLARE_FINAL_TYPE(MsDocument, ms_document, MS, DOCUMENT, GObject)

#define MS_NO_FUNCTION SIZE_MAX

MsDocument *ms_document_new(void);
MsNavigator *ms_document_get_navigator(MsDocument *self);
MsChecker *ms_document_get_checker(MsDocument *self);
MsDisplay *ms_document_get_display(MsDocument *self);

/* The llc to run for an origin that names none. NULL or "" is the newest on PATH.
 * `silence_seconds` is likewise for an origin that has no limit. */
void ms_document_set_default_llc(MsDocument *self, const char *llc, uint32_t silence_seconds);
/* Likewise, where NULL or "" is the one that goes with the llc. */
void ms_document_set_default_clang(MsDocument *self, const char *clang);
void ms_document_open(MsDocument *self, const MsOrigin *origin);
/* Opens the same input anew and keeps the user's place; if that fails, what is shown stays. NULL
 * `options` keeps those in use. */
void ms_document_reopen(MsDocument *self, const MsSourceOptions *options);
void ms_document_close(MsDocument *self);
/* Stops opening, or stops llc. What has arrived stays. */
void ms_document_cancel(MsDocument *self);

/* NULL while nothing is open or opening. */
const MsOrigin *ms_document_get_origin(MsDocument *self);
/* NULL until there is a function to show. */
MsSource *ms_document_get_source(MsDocument *self);
/* Whether the file is being opened, or its passes are still arriving. */
bool ms_document_is_loading(MsDocument *self);
/* The source that is loading or was last loaded, which may not be on screen yet; or NULL. */
MsSource *ms_document_get_latest_source(MsDocument *self);
/* Why the last opening or loading failed, or NULL. */
const GError *ms_document_get_error(MsDocument *self);
/* Takes in what the source has learnt since it finished loading, such as the verifier's marks. */
void ms_document_update(MsDocument *self);
/* The verdict on the stage on screen, or NULL. */
MsVerdict *ms_document_get_verdict(MsDocument *self);

size_t ms_document_n_functions(MsDocument *self);
/* Whether the function is known to be unreadable. A survey finds out in the background. */
bool ms_document_function_is_broken(MsDocument *self, size_t function);
size_t ms_document_get_function(MsDocument *self);
/* The same, or the one that is listed and will be shown when it arrives. */
size_t ms_document_get_wanted_function(MsDocument *self);
void ms_document_choose_function(MsDocument *self, size_t function);
/* Goes there now, or when it arrives; also straight after ms_document_open(). An address without a
 * function is in the present one. */
void ms_document_go_to(MsDocument *self, const MsAddress *address);
/* The function that was asked for and is not there, or not yet; or NULL. */
const char *ms_document_get_missing_function(MsDocument *self);
