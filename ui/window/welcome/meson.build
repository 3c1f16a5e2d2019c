ui_sources += files('ms-gallery.c', 'ms-recent.c', 'ms-welcome.c')
ui_features += 'ms_gallery_attach'
