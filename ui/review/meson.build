ui_sources += files(
  'ms-review-cells.c',
  'ms-review-dialog.c',
  'ms-review-feature.c',
  'ms-review-panel.c',
  'ms-review-show.c',
)
ui_sources += gnome.compile_resources('review-resources', 'review.gresource.xml', c_name: 'ms_review')
ui_features += ['ms_review_attach']
