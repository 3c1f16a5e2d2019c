ui_sources += files(
  'ms-peak-card.c',
  'ms-place-button.c',
  'ms-remark-card.c',
  'ms-resource-card.c',
)
ui_features += ['ms_resource_card_attach', 'ms_peak_card_attach', 'ms_remark_card_attach']
