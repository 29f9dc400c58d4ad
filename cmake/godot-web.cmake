# Links the Godot add-on for the web, as a side module for Godot's template without threads.
#
# That template is built without exceptions, and thorp needs them. So the module carries its own C++ runtime, and takes
# only the C library from Godot. emcc would link it with -shared, which lets Godot's runtime replace parts of thorp's.
# -pie makes the same kind of file, with every symbol bound inside it.
set(runtime_names libc++-legacyexcept libc++abi-legacyexcept libunwind-legacyexcept)
list(TRANSFORM runtime_names REPLACE "(.+)" "${EMSCRIPTEN_SYSROOT}/lib/wasm32-emscripten/pic/\\1.a" OUTPUT_VARIABLE runtime)
add_custom_command(OUTPUT runtime.built
  COMMAND ${EMSCRIPTEN_ROOT_PATH}/embuilder --pic build ${runtime_names}
  COMMAND ${CMAKE_COMMAND} -E touch runtime.built
  VERBATIM)

# Position-independent code expects the main module to define the tag that C++ throws with.
file(CONFIGURE OUTPUT exception_tag.cpp
  CONTENT [[__asm__(".tagtype __cpp_exception i32\n.globl __cpp_exception\n__cpp_exception:\n");]])

find_program(THORP_WASM_LD wasm-ld PATHS ${PROJECT_SOURCE_DIR}/.cache/web/conda/bin NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
string(JOIN " " CMAKE_CXX_LINK_EXECUTABLE
  "${THORP_WASM_LD} -pie --experimental-pic --no-entry --import-memory --unresolved-symbols=import-dynamic --strip-all"
  "--export=thorp_godot_initialise --export=__wasm_call_ctors --export-if-defined=__wasm_apply_data_relocs"
  "-o <TARGET> <OBJECTS> <LINK_LIBRARIES>" ${runtime})

add_executable(thorp-godot ${CMAKE_CURRENT_BINARY_DIR}/exception_tag.cpp runtime.built)
target_compile_options(thorp-godot PRIVATE -fPIC)
set_target_properties(thorp-godot PROPERTIES SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${addon}/bin)
