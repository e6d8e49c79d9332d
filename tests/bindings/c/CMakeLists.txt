undercroft_test(c_library undercroft::c)
