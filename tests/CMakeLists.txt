find_package(GTest CONFIG REQUIRED)

# Test code is not optimised: compiling it costs more than running it.
file(GLOB support CONFIGURE_DEPENDS support/*.cc)
add_library(undercroft_test_support STATIC ${support})
target_compile_options(undercroft_test_support PUBLIC -O0)
target_link_libraries(undercroft_test_support PUBLIC undercroft::formats GTest::gmock)
undercroft_warnings(undercroft_test_support)
undercroft_precompile(undercroft_test_support <gmock/gmock.h>)

# Makes the program <name>_test from the *_test.cc files of the calling folder, linked with the
# libraries that follow. It runs in the project's root.
function(undercroft_test name)
  file(GLOB sources CONFIGURE_DEPENDS *_test.cc)
  add_executable(${name}_test ${sources})
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_link_libraries(${name}_test PRIVATE undercroft_test_support GTest::gmock_main ${ARGN})
  undercroft_warnings(${name}_test)
  if(UNDERCROFT_PRECOMPILE)
    target_precompile_headers(${name}_test REUSE_FROM undercroft_test_support)
  endif()
  add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

# Every folder with a CMakeLists.txt is a suite; all but these need the network parts.
file(GLOB suites CONFIGURE_DEPENDS
     core/*/CMakeLists.txt core/formats/*/CMakeLists.txt bindings/c/CMakeLists.txt)
if(UNDERCROFT_NETWORK)
  file(GLOB network_suites CONFIGURE_DEPENDS */CMakeLists.txt)
  list(APPEND suites ${network_suites})
endif()
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
