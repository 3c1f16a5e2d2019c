ui_sources += files(
  'ms-finding-card.c',
  'ms-inspector.c',
  'ms-selection-card.c',
  'ms-step-card.c',
  'ms-step-list.c',
)
ui_features += ['ms_selection_card_attach', 'ms_step_card_attach', 'ms_finding_card_attach']
