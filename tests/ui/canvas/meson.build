executable('bench-frames', 'bench-frames.c', dependencies: [ui_dep, sample_stage_dep])
