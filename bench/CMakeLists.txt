find_path(THORP_DETOUR_INCLUDE_DIR DetourCrowd.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(THORP_DETOUR_LIBRARY Detour REQUIRED)
find_library(THORP_DETOUR_CROWD_LIBRARY DetourCrowd REQUIRED)

include(${PROJECT_SOURCE_DIR}/cmake/pack_server.cmake)
file(GLOB bench_sources CONFIGURE_DEPENDS *.cpp)
add_executable(thorp-bench ${bench_sources})
thorp_configure(thorp-bench)
target_include_directories(thorp-bench SYSTEM PRIVATE ${THORP_DETOUR_INCLUDE_DIR})
target_link_libraries(thorp-bench PRIVATE thorp_apps_common thorp_pack_server ${THORP_DETOUR_CROWD_LIBRARY} ${THORP_DETOUR_LIBRARY})

add_subdirectory(inside)
target_link_libraries(thorp-bench PRIVATE thorp_bench_inside)

# `pace` runs this build's command.
add_dependencies(thorp-bench thorp-command)
target_compile_definitions(thorp-bench PRIVATE THORP_COMMAND="$<TARGET_FILE:thorp-command>")
