undercroft_test(recipe)

# Compiled here so that it stays current; fuzz.sh links it with libFuzzer.
add_library(recipe_fuzzer OBJECT fuzzer.cc)
target_link_libraries(recipe_fuzzer PRIVATE undercroft::formats)
