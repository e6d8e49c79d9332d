undercroft_test(playthrough undercroft::cli)

add_executable(record_playthrough EXCLUDE_FROM_ALL record.cc)
target_link_libraries(record_playthrough PRIVATE undercroft_test_support undercroft::cli)
undercroft_warnings(record_playthrough)
