# Nothing here uses gRPC, so it all runs under ThreadSanitizer. tests/e2e covers the sockets.
undercroft_test(service undercroft::service undercroft::pool)
