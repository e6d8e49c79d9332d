undercroft_test(rules)
