# The examples are built with the tests, which run them.
if(NOT UNDERCROFT_TESTS)
  return()
endif()

add_executable(undercroft-example-match match_server/main.cc match_server/match.cc)
target_link_libraries(undercroft-example-match PRIVATE undercroft::client absl::str_format)
undercroft_warnings(undercroft-example-match)

add_executable(undercroft-example-offline offline/main.cc)
target_link_libraries(undercroft-example-offline PRIVATE undercroft::formats)
undercroft_warnings(undercroft-example-offline)
