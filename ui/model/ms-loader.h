/* Opens one source and loads its passes on a thread, and reports as they arrive. */
#pragma once

#include "model/ms-origin.h"

typedef struct MsLoader MsLoader;

/* Copies its arguments. The llc and its limit in `defaults` are for an origin that has none. Calls
 * `progressed(data)` on the main thread whenever there is news; that may free the loader. */
MsLoader *ms_loader_new(const MsOrigin *origin, const MsSourceOptions *defaults,
                        void (*progressed)(void *data), void *data);
/* Also stops its work. */
void ms_loader_free(MsLoader *loader);
/* Stops its work. It finishes a little later, with what has arrived and without an error. */
void ms_loader_cancel(MsLoader *loader);

const MsOrigin *ms_loader_origin(const MsLoader *loader);
/* NULL until it is open. */
MsSource *ms_loader_source(const MsLoader *loader);
bool ms_loader_is_done(const MsLoader *loader);
/* A source without a single function is an error too. */
const GError *ms_loader_error(const MsLoader *loader);
