# Lettering: stb_truetype reads DejaVu Sans, which is built into the library so that the programs
# need no font at run time. The font's own tables carry its licence, and the notice is installed too.

# Adds both to `target`, which compiles font.cc. Neither depends on the processor, so a cross build
# takes them from the machine that it runs on.
function(undercroft_embed_font target)
  find_path(UNDERCROFT_STB_DIR stb_truetype.h PATHS /usr/include PATH_SUFFIXES stb
            NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  find_file(UNDERCROFT_FONT DejaVuSans.ttf PATHS /usr/share
            PATH_SUFFIXES fonts fonts/truetype/dejavu NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  find_file(UNDERCROFT_FONT_NOTICE copyright PATHS /usr/share/doc/fonts-dejavu-core
            NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)

  set(bytes ${CMAKE_CURRENT_BINARY_DIR}/font/font_bytes.inc)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed_bytes.cmake)
  add_custom_command(OUTPUT ${bytes} DEPENDS ${UNDERCROFT_FONT} ${script}
                     COMMAND ${CMAKE_COMMAND} -DINPUT=${UNDERCROFT_FONT} -DOUTPUT=${bytes} -P ${script})
  target_sources(${target} PRIVATE ${bytes})
  set_source_files_properties(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/font.cc PROPERTIES COMPILE_OPTIONS
    "-idirafter${UNDERCROFT_STB_DIR};-idirafter${CMAKE_CURRENT_BINARY_DIR}/font")

  if(UNDERCROFT_FONT_NOTICE AND (PROJECT_IS_TOP_LEVEL OR UNDERCROFT_INSTALL))
    install(FILES ${UNDERCROFT_FONT_NOTICE} TYPE DOC RENAME DejaVu-copyright COMPONENT runtime)
  endif()
endfunction()
