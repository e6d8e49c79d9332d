undercroft_test(carve)
