undercroft_test(analysis)
