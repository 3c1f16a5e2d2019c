table_compiler_sources = files(
  'assembly/ms-table-compile-asm.c',
  'ms-table-builder.c',
  'ms-table-compile-amdgpu.c',
  'ms-table-compile.c',
  'pools/ms-pool-compile.c',
)

table_embed = executable(
  'ms-table-embed',
  'ms-table-embed.c',
  '../base/ms-error.c',
  '../base/ms-file.c',
  table_compiler_sources,
  dependencies: [glib_dep, gio_dep],
  include_directories: [root_inc, core_inc],
)

built_in_table = custom_target(
  'built-in-table',
  input: 'llvm.table',
  output: ['llvm-table.bin', 'llvm-table.S'],
  command: [table_embed, '@INPUT@', '@OUTPUT0@', '@OUTPUT1@'],
)

core_sources += [table_compiler_sources, built_in_table[1]]
core_sources += files(
  'ms-amdgpu-register.c',
  'ms-amdgpu-subtarget.c',
  'ms-amdgpu.c',
  'ms-arch.c',
  'ms-decode-branch.c',
  'ms-decode-constant.c',
  'ms-decode-dpp.c',
  'ms-decode-scalar.c',
  'ms-decode-wait.c',
  'ms-decode.c',
  'ms-float.c',
  'ms-table.c',
  'ms-target.c',
  'ms-triple.c',
  'pools/ms-pools.c',
)

subdir('assembly')
