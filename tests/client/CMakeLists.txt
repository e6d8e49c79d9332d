undercroft_test(client undercroft::client undercroft::server)
