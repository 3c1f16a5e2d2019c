core_sources += files(
  'ms-lit-test.c',
  'ms-mir-repair.c',
  'ms-save-ir.c',
  'ms-source-assembly.c',
  'ms-source-llc.c',
  'ms-source-options.c',
  'ms-source-output.c',
  'ms-source-prepare.c',
  'ms-source-program.c',
  'ms-source-save.c',
  'ms-source-verify.c',
)
