core_sources += files(
  'ms-mode-explain-blocks.c',
  'ms-mode-explain-visits.c',
  'ms-mode-explain-writes.c',
  'ms-mode-instr.c',
  'ms-mode-propagation.c',
  'ms-mode-register.c',
  'ms-mode-requirements.c',
  'ms-mode-status.c',
)
