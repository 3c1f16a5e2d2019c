ui_sources += files('ms-pass-card.c', 'ms-trace-feature.c')
ui_features += ['ms_trace_attach']
