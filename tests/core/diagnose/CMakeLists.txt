undercroft_test(diagnose)
