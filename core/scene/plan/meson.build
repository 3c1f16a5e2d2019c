core_sources += files(
  'ms-box-shape.c',
  'ms-clock.c',
  'ms-grouping.c',
  'ms-lifetimes.c',
  'ms-placement.c',
  'ms-plan-boxes.c',
  'ms-plan-measure.c',
  'ms-plan-wires.c',
  'ms-row-text.c',
  'ms-scene-plan.c',
  'ms-timed-marks.c',
  'ms-view-options.c',
)
