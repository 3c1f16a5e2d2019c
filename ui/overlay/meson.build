ui_sources += files('ms-overlay-feature.c')
ui_features += ['ms_overlays_attach']
