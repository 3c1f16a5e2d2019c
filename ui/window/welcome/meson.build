ui_sources += files('ms-example-program.c', 'ms-gallery.c', 'ms-recent.c', 'ms-welcome.c')
ui_features += ['ms_gallery_attach', 'ms_example_program_attach']
