add_test(NAME verify_command
         COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/verify_test.py $<TARGET_FILE:undercroft>)
