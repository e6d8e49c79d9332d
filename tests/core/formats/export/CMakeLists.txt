undercroft_test(export PNG::PNG)
