add_test(NAME examples COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/examples_test.py
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(examples PROPERTIES
  ENVIRONMENT "BUILD_DIR=${PROJECT_BINARY_DIR};PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/e2e")
