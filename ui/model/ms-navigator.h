/* The user's place in the timeline of the chosen function. It makes timelines and views on a
 * thread, and hands the chosen view to a display.
 *
 * Signals: `changed` when an entry is added or learns something; `chosen` when the choice does. */
#pragma once

#include "model/ms-address.h"
#include "model/ms-display.h"
#include "timeline/ms-entries.h"

#define MS_TYPE_NAVIGATOR (ms_navigator_get_type())
G_DECLARE_FINAL_TYPE(MsNavigator, ms_navigator, MS, NAVIGATOR, GObject)

MsNavigator *ms_navigator_new(MsDisplay *display);

/* For the document. `source` may be NULL. What is shown stays until the new stage is ready. */
void ms_navigator_set_function(MsNavigator *self, MsSource *source, size_t function);
/* Takes in the entries that the source has gained, and what it has learnt of the others. */
void ms_navigator_update(MsNavigator *self);

/* These are valid until the next `changed`, and NULL if there is none. */
MsTimeline *ms_navigator_get_timeline(MsNavigator *self);
const MsEntry *ms_navigator_entry(MsNavigator *self, size_t index);
const MsEntry *ms_navigator_chosen_entry(MsNavigator *self);
size_t ms_navigator_n_entries(MsNavigator *self);
size_t ms_navigator_get_chosen(MsNavigator *self);
void ms_navigator_choose(MsNavigator *self, size_t index);
/* Goes there, in the present function: now, or when the entry arrives. */
void ms_navigator_go_to(MsNavigator *self, const MsAddress *address);
/* Where the user is, for g_free(). There must be a function. */
MsAddress *ms_navigator_get_address(MsNavigator *self);
/* The name of the pass that the user wants and this function lacks, to free; or NULL. */
char *ms_navigator_get_missing_pass(MsNavigator *self);
/* Why the function, or the chosen stage, cannot be read; or NULL. */
const GError *ms_navigator_get_error(MsNavigator *self);
/* Whether the chosen stage is still on its way. */
bool ms_navigator_is_busy(MsNavigator *self);

/* The built-in passes are the same for every function. All but the first of these are about the
 * chosen entry, which must be a built-in pass. */
void ms_navigator_add_pass(MsNavigator *self, const MsPass *pass);
void ms_navigator_remove_pass(MsNavigator *self);
void ms_navigator_set_revision(MsNavigator *self, const MsRevision *revision);
/* Puts another revision beside it; NULL ends that. MS_NO_STEP goes to their first difference. */
void ms_navigator_compare(MsNavigator *self, const MsRevision *revision, uint32_t step);
/* NULL unless one is compared. */
const MsRevision *ms_navigator_get_compared(MsNavigator *self);
