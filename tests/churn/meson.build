foreach name : ['churn-cases', 'churn-seeded']
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: support_dep)
  test(name, program, suite: 'churn', kwargs: test_kwargs)
endforeach
