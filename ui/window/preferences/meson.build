ui_sources += files('ms-preferences.c', 'ms-settings.c')
