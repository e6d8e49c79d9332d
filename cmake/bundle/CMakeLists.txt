# A project of its own, for tools/package/target.sh: the parts of Abseil, protobuf, yaml-cpp, libpng
# and zlib that libundercroft uses, as one archive. Debian has none of them for WebAssembly or
# Windows, and its archives for Linux cannot go into a shared library.
cmake_minimum_required(VERSION 3.25)
project(undercroft_bundle LANGUAGES C CXX)

set(SOURCES "" CACHE PATH "The folder that tools/package/sources.sh filled")
set(CMAKE_CXX_STANDARD 17)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
# In WebAssembly, -Oz would save 55 kB of the download, and a dungeon as JSON take a fifth longer.
add_compile_options(-w -DNDEBUG -fvisibility=hidden -ffunction-sections -fdata-sections
                    "$<IF:$<BOOL:${EMSCRIPTEN}>,-Os;-flto,-O2>")
include_directories(SYSTEM ${SOURCES}/include)
add_library(bundle STATIC)

# Adds the files of FOLDER that match a pattern of FILES, but not the expression WITHOUT.
function(bundle name)
  cmake_parse_arguments(PARSE_ARGV 1 "" "" "FOLDER;WITHOUT" "FILES;PRECOMPILE")
  set(folder ${SOURCES}/${_FOLDER})
  list(TRANSFORM _FILES PREPEND ${folder}/)
  file(GLOB files RELATIVE ${folder} ${_FILES})
  list(FILTER files EXCLUDE REGEX "(^|[^a-z]|unit)test|benchmark|${_WITHOUT}")
  list(TRANSFORM files PREPEND ${folder}/)
  add_library(${name} OBJECT ${files})
  if(_PRECOMPILE)
    target_precompile_headers(${name} PRIVATE
      <algorithm> <atomic> <functional> <map> <memory> <sstream> <vector> ${_PRECOMPILE})
  endif()
  target_sources(bundle PRIVATE $<TARGET_OBJECTS:${name}>)
endfunction()

bundle(abseil FOLDER abseil/absl
  FILES base/*.cc base/internal/*.cc container/internal/*.cc debugging/s*.cc debugging/internal/*.cc
        hash/internal/*.cc numeric/*.cc profiling/internal/exponential_biased.cc status/*.cc
        strings/*.cc strings/internal/*.cc strings/internal/str_format/*.cc synchronization/mutex.cc
        synchronization/internal/*.cc time/clock.cc time/duration.cc time/time.cc
        time/internal/cctz/src/*.cc types/*.cc
  WITHOUT "fuzz|print_hash_of|scoped_set_env|examine_stack|stack_consumption|pow10|sample_token"
  PRECOMPILE <chrono>)

bundle(protobuf FOLDER protobuf/src/google/protobuf
  FILES *.cc io/*.cc stubs/*.cc util/json_util.cc util/type_resolver_util.cc util/internal/*.cc
  WITHOUT "^(api|duration|empty|field_mask|struct|timestamp)\\.pb|service|tester|gzip|printer"
  PRECOMPILE <google/protobuf/descriptor.pb.h>)

bundle(yaml FOLDER yaml-cpp/src FILES *.cpp
  WITHOUT "^(emit|node|binary|convert|memory|ostream|parse\\.)"
  PRECOMPILE <set> <stack>)

bundle(png FOLDER libpng1.6 FILES png*.c WITHOUT "^pngtest")
bundle(zlib FOLDER zlib FILES *.c WITHOUT "^(gz|infback|compress|uncompr)")
target_compile_definitions(png PRIVATE PNG_ARM_NEON_OPT=0)
