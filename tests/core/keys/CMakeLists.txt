undercroft_test(keys)
