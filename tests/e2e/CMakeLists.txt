# These run the two programs as users do. Debian's own interpreter is the one that has grpc.
foreach(suite cli server security replicas runs)
  add_test(NAME e2e_${suite} COMMAND /usr/bin/python3 -B -m unittest ${suite}_test
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(e2e_${suite} PROPERTIES ENVIRONMENT BUILD_DIR=${PROJECT_BINARY_DIR})
endforeach()
