undercroft_test(generate)
