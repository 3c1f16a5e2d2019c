core_sources += files('ms-svg-styles.c', 'ms-svg.c')
paint_sources += files('ms-painter.c', 'ms-raster.c', 'ms-typesetter.c')
