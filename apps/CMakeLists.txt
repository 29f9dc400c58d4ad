find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB common_sources CONFIGURE_DEPENDS common/*.cpp)
add_library(thorp_apps_common STATIC ${common_sources})
thorp_configure(thorp_apps_common)
target_include_directories(thorp_apps_common PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(thorp_apps_common PUBLIC thorp::import fmt::fmt nlohmann_json::nlohmann_json CLI11::CLI11)

file(GLOB command_sources CONFIGURE_DEPENDS command/*.cpp)
add_executable(thorp-command ${command_sources})
thorp_configure(thorp-command)
set_target_properties(thorp-command PROPERTIES OUTPUT_NAME thorp)
target_link_libraries(thorp-command PRIVATE thorp_apps_common)

if(THORP_BUILD_TESTBED)
  add_subdirectory(testbed)
endif()
