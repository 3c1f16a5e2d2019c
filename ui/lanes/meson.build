ui_sources += files(
  'ms-lane-view.c',
  'ms-verdict-card.c',
)
ui_features += ['ms_verdict_card_attach', 'ms_lane_view_attach']
