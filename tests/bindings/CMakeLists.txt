# A sanitized library does not load into an ordinary program.
if(NOT UNDERCROFT_SANITIZE)
  add_test(NAME bindings COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/bindings_test.sh ${PROJECT_BINARY_DIR})
endif()
