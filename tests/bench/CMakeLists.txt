find_package(PkgConfig REQUIRED)
pkg_check_modules(tcod REQUIRED IMPORTED_TARGET libtcod)

file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_executable(undercroft-bench ${sources})
target_link_libraries(undercroft-bench PRIVATE
  undercroft_binding undercroft::client undercroft::formats PkgConfig::tcod)
undercroft_warnings(undercroft-bench)
