# find_package(undercroft [COMPONENTS core recipes formats client]) gives the targets of those names,
# such as undercroft::core. With no components it gives the first three, and the client too where
# gRPC is installed.

include(CMakeFindDependencyMacro)

set(undercroft_parts ${undercroft_FIND_COMPONENTS})
if(NOT undercroft_parts)
  set(undercroft_parts formats)
  find_package(gRPC CONFIG QUIET)
  if(gRPC_FOUND)
    list(APPEND undercroft_parts client)
  endif()
endif()

find_dependency(absl CONFIG)
include(${CMAKE_CURRENT_LIST_DIR}/undercroft-core.cmake)
set(undercroft_core_FOUND TRUE)

if("recipes" IN_LIST undercroft_parts OR "formats" IN_LIST undercroft_parts)
  find_dependency(yaml-cpp CONFIG)
  include(${CMAKE_CURRENT_LIST_DIR}/undercroft-recipes.cmake)
  set(undercroft_recipes_FOUND TRUE)
endif()

if("formats" IN_LIST undercroft_parts OR "client" IN_LIST undercroft_parts)
  # A current gRPC refuses the targets of CMake's own module, but Debian's protobuf has no config.
  find_package(Protobuf CONFIG QUIET)
  if(NOT Protobuf_FOUND)
    find_dependency(Protobuf MODULE)
  endif()
  include(${CMAKE_CURRENT_LIST_DIR}/undercroft-proto.cmake)
endif()

if("formats" IN_LIST undercroft_parts)
  find_dependency(PNG)
  include(${CMAKE_CURRENT_LIST_DIR}/undercroft-formats.cmake)
  set(undercroft_formats_FOUND TRUE)
endif()

# It is absent from a build with UNDERCROFT_NETWORK off.
if("client" IN_LIST undercroft_parts AND EXISTS ${CMAKE_CURRENT_LIST_DIR}/undercroft-client.cmake)
  find_dependency(gRPC CONFIG)
  include(${CMAKE_CURRENT_LIST_DIR}/undercroft-client.cmake)
  set(undercroft_client_FOUND TRUE)
endif()

foreach(undercroft_part IN LISTS undercroft_FIND_COMPONENTS)
  if(undercroft_FIND_REQUIRED_${undercroft_part} AND NOT undercroft_${undercroft_part}_FOUND)
    set(undercroft_FOUND FALSE)
    set(undercroft_NOT_FOUND_MESSAGE "This installation has no component \"${undercroft_part}\".")
  endif()
endforeach()
