# A sanitized library does not link into an ordinary program.
if(UNDERCROFT_INSTALL AND NOT UNDERCROFT_SANITIZE)
  foreach(trial deb configure)
    add_test(NAME packaging_${trial}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/try.sh ${PROJECT_BINARY_DIR} ${trial})
  endforeach()
endif()
