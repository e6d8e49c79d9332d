undercroft_test(play)
