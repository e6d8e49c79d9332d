undercroft_test(content)
