core_sources += files(
  'ms-i1-copies.c',
  'ms-i1-explain.c',
  'ms-i1-loop-finder.c',
  'ms-i1-lowering.c',
  'ms-i1-merge.c',
  'ms-i1-phis.c',
  'ms-i1-plain-copies.c',
  'ms-i1-repair.c',
  'ms-i1-sources.c',
)
