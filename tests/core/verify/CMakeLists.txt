undercroft_test(verify)

# fuzz.sh builds it with Clang. It is compiled here too, so that it cannot rot.
add_library(verify_fuzzer OBJECT fuzzer.cc)
target_link_libraries(verify_fuzzer PRIVATE undercroft_test_support)
undercroft_warnings(verify_fuzzer)
