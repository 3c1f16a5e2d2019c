core_sources += files('ms-access.c', 'ms-amdgpu-instr.c')

subdir('ssa')
