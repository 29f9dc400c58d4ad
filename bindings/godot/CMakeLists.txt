# The add-on is put together in <build>/godot/addons/thorp. Godot itself supplies its header.
if(DEFINED ENV{GODOT})
  set(THORP_GODOT $ENV{GODOT} CACHE FILEPATH "The Godot 4 editor" FORCE)
endif()
find_program(THORP_GODOT godot PATHS ${PROJECT_SOURCE_DIR}/.cache/godot DOC "The Godot 4 editor")
if(NOT THORP_GODOT)
  message(STATUS "The Godot add-on is not built: there is no Godot in GODOT or on the PATH")
  return()
endif()

set(interface_folder ${CMAKE_CURRENT_BINARY_DIR}/interface)
if(NOT EXISTS ${interface_folder}/gdextension_interface.h)
  file(MAKE_DIRECTORY ${interface_folder})
  execute_process(COMMAND ${THORP_GODOT} --headless --dump-gdextension-interface
    WORKING_DIRECTORY ${interface_folder} OUTPUT_QUIET TIMEOUT 120 COMMAND_ERROR_IS_FATAL ANY)
endif()

# One file holds the core and the importers of maps, so that an exported game needs no other.
file(GLOB godot_sources CONFIGURE_DEPENDS source/*.cpp)
add_library(thorp-godot MODULE ${godot_sources} ${PROJECT_SOURCE_DIR}/src/import/no_scenes/add_scene.cpp)
thorp_configure(thorp-godot)
target_include_directories(thorp-godot SYSTEM PRIVATE ${interface_folder})
target_link_libraries(thorp-godot PRIVATE thorp_core thorp_maps)
set(addon ${PROJECT_BINARY_DIR}/godot/addons/thorp)
set_target_properties(thorp-godot PROPERTIES PREFIX lib LIBRARY_OUTPUT_DIRECTORY ${addon}/bin)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(thorp-godot PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:--no-undefined)
endif()

file(MAKE_DIRECTORY ${addon})
file(GLOB addon_files CONFIGURE_DEPENDS addon/*)
foreach(file IN LISTS addon_files)
  configure_file(${file} ${addon}/ COPYONLY)
endforeach()
