core_sources += files(
  'ms-clang-errors.c',
  'ms-clang-flags.c',
  'ms-clang-gpu.c',
  'ms-clang-to-llc.c',
  'ms-clang.c',
  'ms-compile-commands.c',
  'ms-clang-language.c',
)
core_sources += gnome.compile_resources(
  'ms-clang-resources',
  'clang.gresource.xml',
  c_name: 'ms_clang',
)
