find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB common_sources CONFIGURE_DEPENDS common/*.cpp)
add_library(thorp_apps_common STATIC ${common_sources})
thorp_configure(thorp_apps_common)
target_include_directories(thorp_apps_common PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(thorp_apps_common PUBLIC thorp::import thorp::net fmt::fmt nlohmann_json::nlohmann_json CLI11::CLI11)

# The command without its `main`, so that its scripts can be fuzzed.
file(GLOB_RECURSE command_sources CONFIGURE_DEPENDS command/*.cpp)
list(REMOVE_ITEM command_sources ${CMAKE_CURRENT_SOURCE_DIR}/command/main.cpp)
add_library(thorp_command_parts STATIC ${command_sources})
thorp_configure(thorp_command_parts)
thorp_binary_library(stb stb_image_write.h stb)
target_link_libraries(thorp_command_parts PUBLIC thorp_apps_common PRIVATE thorp_stb)

add_executable(thorp-command command/main.cpp)
thorp_configure(thorp-command)
set_target_properties(thorp-command PROPERTIES OUTPUT_NAME thorp)
target_link_libraries(thorp-command PRIVATE thorp_command_parts)
thorp_install_program(thorp-command)

if(THORP_BUILD_REALM)
  add_subdirectory(serve)
  target_link_libraries(thorp-command PRIVATE thorp_serve_parts)
endif()

if(THORP_BUILD_TESTBED)
  add_subdirectory(testbed)
endif()
