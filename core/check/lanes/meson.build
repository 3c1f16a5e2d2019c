core_sources += files('ms-lane-rows.c', 'ms-lanes.c', 'ms-playback.c')
