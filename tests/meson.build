test_env = environment(
  {
    'G_DEBUG': 'gc-friendly,fatal-warnings',
    'G_SLICE': 'always-malloc',
    'G_TEST_SRCDIR': meson.current_source_dir(),
    'G_TEST_BUILDDIR': meson.current_build_dir(),
    'GSETTINGS_BACKEND': 'memory',
    'LANGUAGE': '',
    'LC_ALL': 'C.UTF-8',
    'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp',
    'MIRSCOPE_HELPER_DIR': meson.project_build_root() / 'app',
    'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  },
)
test_kwargs = {'env': test_env, 'depends': programs, 'protocol': 'tap', 'timeout': 900}

subdir('support')
foreach area : [
  'base', 'target', 'mir', 'assembly', 'analysis', 'stage', 'diff', 'churn', 'passes', 'check', 'emulator', 'llc',
  'source', 'ir', 'clang', 'timeline', 'layout', 'scene', 'overlay', 'export', 'resources', 'patch', 'review', 'talk', 'cli', 'fuzz',
  'bench',
]
  subdir(area)
endforeach
subdir('places')
if adwaita_dep.found()
  subdir('ui')
endif
