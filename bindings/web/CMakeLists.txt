# One WebAssembly module has both the C API and the thorp command, so that the npm package holds the core once.
# It is linked twice, for two scripts round it: library.js runs anywhere, and command.js has Node's files.
set(apps ${PROJECT_SOURCE_DIR}/apps)
file(GLOB_RECURSE command_sources CONFIGURE_DEPENDS ${apps}/common/*.cpp ${apps}/command/*.cpp)
list(FILTER command_sources EXCLUDE REGEX "common/godot_scene\\.cpp$")
add_library(thorp_web_parts OBJECT ${command_sources} source/library.cpp source/offline.cpp)
thorp_configure(thorp_web_parts)
target_include_directories(thorp_web_parts PRIVATE ${apps} ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(thorp_web_parts PRIVATE FMT_HEADER_ONLY)
target_compile_options(thorp_web_parts PRIVATE -Oz "SHELL:-idirafter /usr/include" "SHELL:-idirafter /usr/include/stb")

set(exports ${CMAKE_CURRENT_SOURCE_DIR}/src/generated/exports.txt)
function(thorp_web_module target name)
  add_executable(${target})
  target_link_libraries(${target} PRIVATE thorp_web_parts thorp_core thorp_maps thorp_scenes)
  target_link_options(${target} PRIVATE -O1 -fwasm-exceptions -sEXPORT_ES6 -sMODULARIZE -sEXPORTED_FUNCTIONS=@${exports} -sEXIT_RUNTIME
    -sIMPORTED_MEMORY -sINITIAL_MEMORY=16MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=2MB -sDYNAMIC_EXECUTION=0 ${ARGN})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} LINK_DEPENDS ${exports})
endfunction()

thorp_web_module(thorp-web library -sENVIRONMENT=web,worker -sINVOKE_RUN=0)
thorp_web_module(thorp-web-command command -sENVIRONMENT=node -sNODERAWFS)
