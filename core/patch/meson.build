core_sources += files(
  'ms-apply.c',
  'ms-checkout.c',
  'ms-git.c',
  'ms-line-diff.c',
  'ms-patch-files.c',
  'ms-patch-git.c',
  'ms-patch-text.c',
  'ms-patch.c',
  'ms-unified-diff.c',
)
subdir('checks')
