test(
  'limits',
  executable('test-limits', 'test-limits.c', dependencies: support_dep),
  suite: 'fuzz',
  kwargs: test_kwargs,
)

fuzz_lib = static_library('mirscope-fuzz', 'ms-fuzz.c', dependencies: support_dep)

executable(
  'write-seeds',
  'write-seeds.c',
  dependencies: [parity_dep, random_dpp_dep, random_swap_dep],
  build_by_default: false,
)

foreach reader : ['mir', 'ir', 'asm', 'dump', 'report', 'talk', 'places', 'patch', 'slice', 'commands']
  harness = 'fuzz-' + reader + '.c'
  test(
    'fuzz-' + reader,
    executable(
      'replay-' + reader,
      [harness, 'replay.c'],
      c_args: '-DREADER="@0@"'.format(reader),
      link_with: fuzz_lib,
      dependencies: support_dep,
    ),
    suite: 'fuzz',
    kwargs: test_kwargs,
  )
  if cc.get_id() == 'clang'
    executable(
      'fuzz-' + reader,
      [harness, 'mutate.c'],
      link_args: '-fsanitize=fuzzer',
      link_with: fuzz_lib,
      dependencies: support_dep,
      build_by_default: false,
    )
  endif
endforeach
