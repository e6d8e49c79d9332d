# Writes OUTPUT, a C++ file that holds every .yaml file under FOLDER. Run with `cmake -P`.
file(GLOB_RECURSE paths RELATIVE ${FOLDER} ${FOLDER}/*.yaml)
set(entries "")
foreach(path IN LISTS paths)
  file(READ ${FOLDER}/${path} text)
  string(APPEND entries "      {\"${path}\", R\"recipe(${text})recipe\"},\n")
endforeach()
file(WRITE ${OUTPUT} "// Generated from recipes/ by embed.cmake.
#include \"core/formats/recipe/built_in.h\"

absl::Span<const undercroft::BuiltInFile> undercroft::BuiltInFiles() {
  static const BuiltInFile kFiles[] = {
${entries}  };
  return kFiles;
}
")
