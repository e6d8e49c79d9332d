# Settings that every target shares.

cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH UNDERCROFT_ROOT)

# Only in the build that CI makes: another compiler's new warnings must not stop a user's build.
set(as_in_ci OFF)
if(PROJECT_IS_TOP_LEVEL AND CMAKE_BUILD_TYPE STREQUAL "Release"
   AND "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}" MATCHES "^GNU 12\\.")
  set(as_in_ci ON)
endif()
option(UNDERCROFT_WERROR "Treat compiler warnings as errors" ${as_in_ci})
option(UNDERCROFT_PRECOMPILE "Precompile common headers: a quicker first build, but no ccache" OFF)
set(UNDERCROFT_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
  find_program(UNDERCROFT_CCACHE ccache)
  if(UNDERCROFT_CCACHE AND NOT UNDERCROFT_PRECOMPILE)
    # Relative paths let every checkout share one cache.
    set(CMAKE_CXX_COMPILER_LAUNCHER
        ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${UNDERCROFT_ROOT} ${UNDERCROFT_CCACHE})
  endif()
  find_program(UNDERCROFT_MOLD mold)
  if(UNDERCROFT_MOLD AND NOT CMAKE_CROSSCOMPILING)
    add_link_options(-fuse-ld=mold)
  endif()
endif()

if(UNDERCROFT_SANITIZE)
  add_compile_options(-fsanitize=${UNDERCROFT_SANITIZE} -fno-sanitize-recover=all -g1)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${UNDERCROFT_SANITIZE})
endif()

# Turns on the project's warnings. g++ 12 gives false -Wrestrict reports on string concatenation,
# and Clang reports a deprecated call inside libstdc++ 12's std::stable_sort.
function(undercroft_warnings target)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wshadow -Wno-missing-field-initializers
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
    $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>
    $<$<BOOL:${UNDERCROFT_WERROR}>:-Werror>)
endfunction()

# With UNDERCROFT_PRECOMPILE, precompiles the headers that most files read, and any that follow.
function(undercroft_precompile target)
  if(UNDERCROFT_PRECOMPILE)
    target_precompile_headers(${target} PRIVATE
      <algorithm> <map> <memory> <optional> <string> <vector> <absl/container/inlined_vector.h>
      <absl/status/statusor.h> <absl/strings/str_cat.h> <absl/strings/str_format.h> ${ARGN})
  endif()
endfunction()

# Makes the static library undercroft_<name>, known to users as undercroft::<name>.
function(undercroft_library name)
  set(target undercroft_${name})
  add_library(${target} STATIC ${ARGN})
  add_library(undercroft::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  if(NOT EMSCRIPTEN)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  endif()
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC
    $<BUILD_INTERFACE:${UNDERCROFT_ROOT}>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/undercroft>)
  undercroft_warnings(${target})
  undercroft_precompile(${target})
endfunction()
