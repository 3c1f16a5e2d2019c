ui_sources += files(
  'ms-overlay-feature.c',
  'ms-pass-card.c',
  'ms-review-cells.c',
  'ms-review-dialog.c',
  'ms-review-feature.c',
  'ms-review-panel.c',
  'ms-review-show.c',
  'ms-trace-feature.c',
)
ui_sources += gnome.compile_resources('review-resources', 'review.gresource.xml', c_name: 'ms_review')
ui_features += ['ms_trace_attach', 'ms_overlays_attach', 'ms_review_attach']
