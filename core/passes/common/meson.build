core_sources += files(
  'ms-access.c',
  'ms-amdgpu-instr.c',
  'ms-legality.c',
  'ms-physical-reads.c',
  'ms-rule.c',
)

subdir('ssa')
