ui_sources += files('ms-job.c')
