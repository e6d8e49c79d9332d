add_executable(undercroft-digests driver/main.cc)
set_target_properties(undercroft-digests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(undercroft-digests PRIVATE undercroft::formats)
undercroft_warnings(undercroft-digests)

set(here ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME goldens COMMAND ${here}/goldens.sh ${PROJECT_BINARY_DIR} check)
add_test(NAME goldens_script COMMAND /usr/bin/python3 ${here}/goldens_test.py)
add_test(NAME seeds COMMAND /usr/bin/python3 ${here}/seeds_test.py $<TARGET_FILE:undercroft>)

if(NOT UNDERCROFT_SANITIZE)
  add_test(NAME portability
           COMMAND /usr/bin/python3 ${here}/portability_test.py ${CMAKE_CXX_COMPILER}
                   $<TARGET_OBJECTS:undercroft_core>
           COMMAND_EXPAND_LISTS)
  # One build that differs in as many ways as one can.
  add_test(NAME determinism_matrix COMMAND ${here}/matrix.sh ${PROJECT_BINARY_DIR} 50 clang-O0-unsigned)
  set_tests_properties(determinism_matrix PROPERTIES COST 100)
endif()
