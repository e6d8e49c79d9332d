# The driver, in the cross builds of ./dev package: matrix.sh then runs the very code that is shipped.
add_executable(undercroft-digests ../driver/main.cc)
target_link_libraries(undercroft-digests PRIVATE undercroft::recipes)
if(EMSCRIPTEN)
  # The project's package.json makes a .js file a module, which Emscripten's programs are not.
  set_target_properties(undercroft-digests PROPERTIES SUFFIX .cjs)
  target_link_options(undercroft-digests PRIVATE -O1 -sNODERAWFS -sEXIT_RUNTIME)
endif()
