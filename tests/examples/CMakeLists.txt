add_test(NAME examples
         COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/examples_test.py ${PROJECT_BINARY_DIR}/bin
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
