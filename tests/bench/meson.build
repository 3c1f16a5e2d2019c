executable('bench-command', 'bench-command.c', dependencies: glib_dep)
