foreach name : ['reader', 'diff', 'logs', 'llc']
  test(
    'ir-' + name,
    executable(
      'test-ir-' + name,
      ['test-ir-' + name + '.c', 'ms-test-ir.c'],
      dependencies: [diff_check_dep, source_support_dep],
      include_directories: ['../diff', '../source'],
    ),
    suite: 'ir',
    kwargs: test_kwargs,
  )
endforeach
