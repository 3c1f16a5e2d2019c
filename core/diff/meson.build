core_sources += files(
  'ms-align.c',
  'ms-diff.c',
  'ms-goal.c',
  'ms-likeness.c',
  'ms-lookalikes.c',
  'ms-match-blocks.c',
  'ms-match-ir.c',
  'ms-match-languages.c',
  'ms-match-names.c',
  'ms-match-objects.c',
  'ms-match-rows.c',
  'ms-match-values.c',
  'ms-match-weights.c',
  'ms-match.c',
  'ms-pairing.c',
  'ms-side.c',
  'ms-text-diff.c',
  'ms-trace.c',
  'ms-wording.c',
)

subdir('summary')
subdir('script')
