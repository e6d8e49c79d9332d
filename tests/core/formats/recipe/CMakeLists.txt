undercroft_test(recipe)
