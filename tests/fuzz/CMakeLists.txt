# run.sh builds these with Clang and libFuzzer. They are compiled here too, so that they stay current.
file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_library(fuzzers OBJECT ${sources})
target_compile_options(fuzzers PRIVATE -O0)
target_link_libraries(fuzzers PRIVATE undercroft::service)
undercroft_warnings(fuzzers)
