# Writes OUTPUT, a source file that holds each town file named in NAMES.
set(arrays "")
set(lookups "")
foreach(name IN LISTS NAMES)
  file(READ "${TOWNS}/${name}.toml" hexadecimal HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," letters "${hexadecimal}")
  string(APPEND arrays "constexpr char ${name}_text[] = {${letters}0};\n")
  string(APPEND lookups
         "    if (name == \"${name}\") {\n"
         "        return {\"${name}.toml\", {${name}_text, sizeof ${name}_text - 1}};\n"
         "    }\n")
endforeach()
file(WRITE "${OUTPUT}"
     "#include \"sim/content/content.hpp\"\n\nnamespace thorp {\n${arrays}\n"
     "SourceFile built_in_file(std::string_view name) {\n${lookups}    return {};\n}\n}\n")
