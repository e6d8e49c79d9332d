# For a cross build: answers find_package for every third-party library with the one archive
# UNDERCROFT_BUNDLE, and the headers in UNDERCROFT_BUNDLE_HEADERS.

foreach(package IN ITEMS absl png protobuf yaml-cpp)
  file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}-config.cmake "")
endforeach()
set(XXHASH_INCLUDE_DIR ${UNDERCROFT_BUNDLE_HEADERS} CACHE PATH "")

add_library(bundle STATIC IMPORTED GLOBAL)
set_target_properties(bundle PROPERTIES
  IMPORTED_LOCATION ${UNDERCROFT_BUNDLE} INTERFACE_INCLUDE_DIRECTORIES ${UNDERCROFT_BUNDLE_HEADERS})
if(WIN32)
  # Abseil's mutex can print a stack.
  target_link_libraries(bundle INTERFACE dbghelp)
endif()
set(abseil cord flat_hash_map function_ref inlined_vector span status statusor str_format strings)
list(TRANSFORM abseil PREPEND absl::)
foreach(name IN LISTS abseil ITEMS PNG::PNG protobuf::libprotobuf yaml-cpp::yaml-cpp)
  add_library(${name} ALIAS bundle)
endforeach()

find_program(UNDERCROFT_PROTOC protoc NO_CMAKE_FIND_ROOT_PATH REQUIRED)
add_executable(protobuf::protoc IMPORTED GLOBAL)
set_target_properties(protobuf::protoc PROPERTIES IMPORTED_LOCATION ${UNDERCROFT_PROTOC})

if(EMSCRIPTEN)
  # A page must download it, so it is compiled for size.
  set(CMAKE_CXX_FLAGS_RELEASE "-Oz -flto -DNDEBUG")
  add_link_options(-Os)
  # -Oz alone inlines not even a grid's accessors, and the generator takes 1.6 times as long.
  cmake_language(DEFER CALL target_compile_options undercroft_core PRIVATE
                 -Oz -mllvm=-inline-threshold=40)
  # Emscripten's own stack of 64 KiB would overflow, and nothing would say so.
  add_link_options(-sSTACK_SIZE=1MB -sALLOW_MEMORY_GROWTH)
  # It asks for Binaryen 123, and 121 is the newest that conda-forge has.
  add_link_options(-Wno-version-check)
endif()

# These builds have no ccache, so they precompile more than others do.
function(undercroft_precompile_more)
  foreach(part IN ITEMS core recipes messages exports reports service)
    undercroft_precompile(undercroft_${part} <array> <functional> <numeric> <set>
      <absl/functional/function_ref.h> <absl/strings/str_join.h>)
  endforeach()
  foreach(part IN ITEMS messages reports service)
    undercroft_precompile(undercroft_${part} <undercroft/v1/dungeon.pb.h>)
  endforeach()
endfunction()
cmake_language(DEFER CALL undercroft_precompile_more)
