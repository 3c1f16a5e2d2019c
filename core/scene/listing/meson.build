core_sources += files('ms-listing-flow.c', 'ms-listing-frame.c', 'ms-listing-range.c', 'ms-listing.c')
