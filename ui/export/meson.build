ui_sources += files('ms-export-screen.c')
ui_features += 'ms_export_attach'
