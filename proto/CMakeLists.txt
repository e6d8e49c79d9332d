# A current gRPC refuses the targets of CMake's own module, but Debian's protobuf has no config.
find_package(Protobuf CONFIG QUIET GLOBAL)
if(NOT Protobuf_FOUND)
  find_package(Protobuf MODULE REQUIRED GLOBAL)
endif()

# The messages alone: the gRPC stubs are built with the network parts.
file(GLOB protos CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} undercroft/v1/*.proto)
set(generated "")
foreach(proto IN LISTS protos)
  string(REGEX REPLACE "\\.proto$" "" stem ${CMAKE_CURRENT_BINARY_DIR}/${proto})
  add_custom_command(
    OUTPUT ${stem}.pb.cc ${stem}.pb.h
    COMMAND protobuf::protoc -I ${CMAKE_CURRENT_SOURCE_DIR} --cpp_out=${CMAKE_CURRENT_BINARY_DIR}
            ${CMAKE_CURRENT_SOURCE_DIR}/${proto}
    DEPENDS ${proto})
  list(APPEND generated ${stem}.pb.cc)
endforeach()

undercroft_library(proto ${generated})
undercroft_precompile(undercroft_proto <google/protobuf/message.h>)
target_compile_options(undercroft_proto PRIVATE -w)
target_include_directories(undercroft_proto SYSTEM PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}>)
target_link_libraries(undercroft_proto PUBLIC protobuf::libprotobuf)
