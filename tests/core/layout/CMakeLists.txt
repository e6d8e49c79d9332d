undercroft_test(layout)
