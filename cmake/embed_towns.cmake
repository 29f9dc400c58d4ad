# Writes OUTPUT, a source file that holds each of FILES from the folder TOWNS, by its name up to the
# first dot. Names that are joined by "+" make one file, which is called by the first.
set(FILES rules.toml+character.toml+growth.toml+deeds.toml+chronicle.toml+speech.toml+lines.toml birka.toml station.toml starter.toml schema.json)
set(arrays "")
set(lookups "")
foreach(joined IN LISTS FILES)
  string(REPLACE "+" ";" parts "${joined}")
  list(GET parts 0 file)
  get_filename_component(name "${file}" NAME_WE)
  set(hexadecimal "")
  foreach(part IN LISTS parts)
    file(READ "${TOWNS}/${part}" more HEX)
    string(APPEND hexadecimal "${more}")
  endforeach()
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," letters "${hexadecimal}")
  string(APPEND arrays "constexpr char ${name}_text[] = {${letters}0};\n")
  string(APPEND lookups
         "    if (name == \"${name}\") {\n"
         "        return {\"${file}\", {${name}_text, sizeof ${name}_text - 1}};\n"
         "    }\n")
endforeach()
file(WRITE "${OUTPUT}"
     "#include \"sim/content/content.hpp\"\n\nnamespace thorp {\n${arrays}\n"
     "SourceFile built_in_file(std::string_view name) {\n${lookups}    return {};\n}\n}\n")
