undercroft_test(plan)
