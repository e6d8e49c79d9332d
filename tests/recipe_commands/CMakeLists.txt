add_test(NAME recipe_commands WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
         COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/recipes_test.py $<TARGET_FILE:undercroft>)
