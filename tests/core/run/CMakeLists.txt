undercroft_test(run)
