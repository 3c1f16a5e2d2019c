ui_sources += files(
  'ms-review-columns.c',
  'ms-review-dialog.c',
  'ms-review-feature.c',
  'ms-review-overview.c',
  'ms-review-panel.c',
  'ms-review-show.c',
  'ms-review-state.c',
  'ms-review-table.c',
  'ms-review-text.c',
)
ui_sources += gnome.compile_resources('review-resources', 'review.gresource.xml', c_name: 'ms_review')
ui_features += ['ms_review_attach']
