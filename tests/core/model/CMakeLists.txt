undercroft_test(model)
