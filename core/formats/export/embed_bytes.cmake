# Writes the file INPUT to OUTPUT as a C++ string literal. Run with `cmake -P`.
file(READ ${INPUT} digits HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" escapes "${digits}")
file(WRITE ${OUTPUT} "\"${escapes}\"\n")
