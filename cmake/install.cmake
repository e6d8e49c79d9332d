# `cmake --install`, the CMake package, and the .deb that `cpack` makes of both. The programs are
# the component "runtime", and the rest is "development".

option(UNDERCROFT_INSTALL "Make install rules" ${PROJECT_IS_TOP_LEVEL})
if(NOT UNDERCROFT_INSTALL)
  return()
endif()

include(CMakePackageConfigHelpers)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME development)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/undercroft)
set(include_dir ${CMAKE_INSTALL_INCLUDEDIR}/undercroft)
set(data_dir ${CMAKE_INSTALL_DATADIR}/undercroft)

# Each part is exported on its own, so that a game needs the dependencies of only those it uses.
function(undercroft_install_part part)
  install(TARGETS undercroft_${part} ${ARGN} EXPORT undercroft-${part})
  install(EXPORT undercroft-${part} NAMESPACE undercroft:: DESTINATION ${package_dir})
endfunction()

undercroft_install_part(core)
undercroft_install_part(recipes undercroft_escape)
undercroft_install_part(proto)
undercroft_install_part(formats undercroft_messages undercroft_exports undercroft_reports)
install(DIRECTORY core DESTINATION ${include_dir} FILES_MATCHING PATTERN *.h)
install(DIRECTORY ${PROJECT_BINARY_DIR}/proto/undercroft DESTINATION ${include_dir}
        FILES_MATCHING PATTERN *.pb.h)
install(DIRECTORY proto/undercroft DESTINATION ${data_dir}/proto)
install(DIRECTORY recipes DESTINATION ${data_dir})
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

# These libraries are headers alone, so no package that ours depends on has their notices.
foreach(package IN ITEMS libcli11-dev libstb-dev libxxhash-dev nlohmann-json3-dev)
  install(FILES /usr/share/doc/${package}/copyright TYPE DOC RENAME ${package}-copyright
          COMPONENT runtime OPTIONAL)
endforeach()

if(UNDERCROFT_NETWORK)
  undercroft_install_part(client undercroft_net)
  install(DIRECTORY client/library DESTINATION ${include_dir}/client FILES_MATCHING PATTERN *.h)
  install(TARGETS undercroft undercroft-server RUNTIME COMPONENT runtime)
endif()

write_basic_package_version_file(undercroft-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/undercroft-config.cmake ${PROJECT_BINARY_DIR}/undercroft-config-version.cmake
        DESTINATION ${package_dir})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The Undercroft project")
  set(CPACK_PACKAGE_DESCRIPTION
      "The dungeon server and its command line, with the C++ libraries and the protocol files.")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION games)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # What building against the libraries needs.
  string(JOIN ", " CPACK_DEBIAN_PACKAGE_SUGGESTS
         libabsl-dev libprotobuf-dev libyaml-cpp-dev libpng-dev libgrpc++-dev protobuf-compiler-grpc)
  include(CPack)
endif()
