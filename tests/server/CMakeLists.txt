# Nothing here uses gRPC, so it all runs under ThreadSanitizer. tests/e2e covers the sockets.
undercroft_test(service undercroft::service undercroft::pool undercroft::program)

# The pool's tests alone, which need nothing of the generator built.
add_executable(pool_test EXCLUDE_FROM_ALL pool_test.cc)
target_compile_options(pool_test PRIVATE -O0)
target_link_libraries(pool_test PRIVATE undercroft::pool GTest::gmock_main)
undercroft_warnings(pool_test)
