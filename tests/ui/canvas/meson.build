executable('bench-frames', 'bench-frames.c', dependencies: [ui_dep, sample_stage_dep])

test(
  'canvas',
  executable('test-canvas', 'test-canvas.c', dependencies: [ui_test_dep, sample_stage_dep]),
  kwargs: ui_test_kwargs,
)
