undercroft_test(clusters)
