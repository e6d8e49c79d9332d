foreach(name IN ITEMS exports analysis)
  add_test(NAME designer_${name}
           COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py
                   $<TARGET_FILE:undercroft>)
endforeach()
