undercroft_test(verify)
