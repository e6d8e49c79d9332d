foreach(name IN ITEMS exports tiled tabletop analysis)
  add_test(NAME designer_${name}
           COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py
                   $<TARGET_FILE:undercroft>)
endforeach()
foreach(name IN ITEMS book phaser)
  add_test(NAME designer_${name}
           COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.mjs $<TARGET_FILE:undercroft>)
endforeach()
