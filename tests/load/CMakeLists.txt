set(load ${PROJECT_SOURCE_DIR}/tests/bench/load)
add_executable(undercroft-load ${load}/main.cc ${load}/load.cc ${load}/overhead.cc)
target_link_libraries(undercroft-load PRIVATE
  undercroft::client undercroft::formats undercroft::net undercroft::program)
undercroft_warnings(undercroft-load)
