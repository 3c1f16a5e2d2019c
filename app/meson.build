# The programs are declared here so that they sit side by side in the build tree, where
# ms_install_find_helper() looks first. Each folder lists its sources.
cli_sources = []
window_sources = []
worker_sources = []
subdir('cli')
subdir('window')
subdir('worker')

programs = [
  shared_module(
    'mirscope-paint',
    paint_module_sources,
    name_prefix: '',
    dependencies: paint_dep,
    # It has its own copy of what it uses from core, which must not stand in for a program's.
    link_args: '-Wl,--exclude-libs,ALL',
    install: true,
    install_dir: pkglibexecdir,
  ),
]
if worker_sources.length() > 0
  programs += executable(
    'mirscope-layout',
    worker_sources,
    dependencies: [core_dep, graphviz_deps],
    install: true,
    install_dir: pkglibexecdir,
  )
endif
if cli_sources.length() > 0
  cli_program = executable('mirscope-cli', cli_sources, dependencies: core_dep, install: true)
  programs += cli_program
endif
if adwaita_dep.found() and window_sources.length() > 0
  programs += executable('mirscope', window_sources, dependencies: ui_dep, install: true)
endif
