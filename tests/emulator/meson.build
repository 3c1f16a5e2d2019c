test(
  'host',
  executable('test-host', 'test-host.c', dependencies: support_dep),
  suite: 'emulator',
  kwargs: test_kwargs,
)
