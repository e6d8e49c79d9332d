# libundercroft. undercroft_c uses the system's third-party libraries, as the programs do. With
# UNDERCROFT_BUNDLE there is also undercroft_bundled, in the folder bundled/, which holds them.

add_library(undercroft_binding OBJECT open.cc undercroft.cc)
target_compile_definitions(undercroft_binding PRIVATE
  UNDERCROFT_BUILDING UNDERCROFT_VERSION="${PROJECT_VERSION}")
target_link_libraries(undercroft_binding PUBLIC undercroft::service)
undercroft_warnings(undercroft_binding)

if(EMSCRIPTEN)
  add_executable(undercroft_bundled)
  target_link_libraries(undercroft_bundled PRIVATE undercroft_binding)
  set_target_properties(undercroft_bundled PROPERTIES
    OUTPUT_NAME undercroft RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bundled)
  # Node runs the code for the web too: ../js/node.js hands it the bytes.
  target_link_options(undercroft_bundled PRIVATE
    --no-entry -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sALLOW_TABLE_GROWTH
    -sDYNAMIC_EXECUTION=0 -sINCOMING_MODULE_JS_API=wasmBinary
    -sEXPORTED_RUNTIME_METHODS=addFunction,HEAPU8
    -sEXPORTED_FUNCTIONS=_malloc,_free,_undercroft_open_with_error,_undercroft_call_with_error,_undercroft_close)
  return()
endif()
set_target_properties(undercroft_binding PROPERTIES POSITION_INDEPENDENT_CODE ON)

function(undercroft_shared target folder)
  add_library(${target} SHARED)
  target_link_libraries(${target} PRIVATE undercroft_binding)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME undercroft
    LIBRARY_OUTPUT_DIRECTORY ${folder} RUNTIME_OUTPUT_DIRECTORY ${folder}
    ARCHIVE_OUTPUT_DIRECTORY ${folder})
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
  if(WIN32)
    set_target_properties(${target} PROPERTIES PREFIX "")
  elseif(NOT APPLE)
    set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
    target_link_options(${target} PRIVATE LINKER:--version-script=${exports},--as-needed)
    set_target_properties(${target} PROPERTIES LINK_DEPENDS ${exports})
  endif()
endfunction()

undercroft_shared(undercroft_c ${PROJECT_BINARY_DIR}/lib)
add_library(undercroft::c ALIAS undercroft_c)
if(NOT PROJECT_IS_TOP_LEVEL AND NOT UNDERCROFT_INSTALL)
  set_target_properties(undercroft_c undercroft_binding undercroft_service PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

if(UNDERCROFT_BUNDLE)
  undercroft_shared(undercroft_bundled ${PROJECT_BINARY_DIR}/bundled)
  set_target_properties(undercroft_bundled PROPERTIES EXCLUDE_FROM_ALL ON)
  target_link_options(undercroft_bundled PRIVATE
    -s -static-libstdc++ -static-libgcc LINKER:--gc-sections,--no-undefined)
  if(NOT CMAKE_CROSSCOMPILING)
    # Coming first, it leaves the system's shared libraries with nothing to give, so they drop out.
    target_link_libraries(undercroft_bundled PRIVATE
      $<LINK_LIBRARY:WHOLE_ARCHIVE,${UNDERCROFT_BUNDLE}>)
  endif()
endif()
