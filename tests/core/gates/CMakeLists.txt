undercroft_test(gates)
