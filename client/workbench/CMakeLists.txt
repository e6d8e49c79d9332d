find_package(PkgConfig REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)

# The page is served from inside the binary, just as it is written.
file(GLOB page CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/page page/*)
set(entries "")
foreach(name IN LISTS page)
  file(READ page/${name} text)
  string(APPEND entries "      {\"${name}\", R\"page(${text})page\"},\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/${name})
endforeach()
configure_file(page.cc.in page.cc @ONLY)

undercroft_library(workbench bridge.cc server.cc workspace.cc ${CMAKE_CURRENT_BINARY_DIR}/page.cc)
target_link_libraries(undercroft_workbench
  PUBLIC undercroft::client
  PRIVATE undercroft::formats PkgConfig::httplib)
target_link_libraries(undercroft_cli PRIVATE undercroft::workbench)
