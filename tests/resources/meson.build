foreach name : ['resources', 'stats']
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: support_dep),
    suite: 'resources',
    kwargs: test_kwargs,
  )
endforeach

comparisons = []
foreach processor : ['gfx900', 'gfx90a', 'gfx1030', 'gfx1100', 'gfx1200']
  comparisons += ['-mcpu=' + processor, files('kernels.ll')]
endforeach
foreach triple : ['x86_64-linux', 'aarch64_be-linux', 'riscv32']
  comparisons += ['-mtriple=' + triple, files('crowded.ll')]
endforeach
test(
  'stats-against-llc',
  find_program('compare-with-llc'),
  args: [cli_program, comparisons],
  suite: 'resources',
  kwargs: test_kwargs + {'protocol': 'exitcode'},
)
