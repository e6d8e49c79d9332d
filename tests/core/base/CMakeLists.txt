undercroft_test(base)
