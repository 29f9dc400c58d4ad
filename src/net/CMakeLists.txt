find_package(CURL 7.87 REQUIRED)
find_package(Threads REQUIRED)
find_path(THORP_SODIUM_INCLUDE_DIR sodium.h REQUIRED)
find_library(THORP_SODIUM_LIBRARY sodium REQUIRED)
find_path(THORP_ENET_INCLUDE_DIR enet/enet.h REQUIRED)
find_library(THORP_ENET_LIBRARY enet REQUIRED)

# The UDP transport without its C functions, so that the tests can build dishonest peers from it.
file(GLOB udp_sources CONFIGURE_DEPENDS udp/*.cpp)
list(REMOVE_ITEM udp_sources ${CMAKE_CURRENT_SOURCE_DIR}/udp/udp.cpp)
add_library(thorp_udp_parts STATIC ${udp_sources})
thorp_configure(thorp_udp_parts)
target_include_directories(thorp_udp_parts PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_include_directories(thorp_udp_parts SYSTEM PUBLIC ${THORP_ENET_INCLUDE_DIR} ${THORP_SODIUM_INCLUDE_DIR})
target_link_libraries(thorp_udp_parts PUBLIC Threads::Threads ${THORP_ENET_LIBRARY} ${THORP_SODIUM_LIBRARY})

# It shares the core's public headers, and calls nothing in it.
file(GLOB_RECURSE net_sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM net_sources ${udp_sources})
# Or two targets would have a unity file of one name, and tools/lint would check only one.
set_source_files_properties(udp/udp.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_library(thorp-net SHARED ${net_sources})
add_library(thorp::net ALIAS thorp-net)
thorp_configure(thorp-net)
thorp_export_c_api(thorp-net)
target_include_directories(thorp-net PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(thorp-net SYSTEM PRIVATE ${THORP_SODIUM_INCLUDE_DIR})
target_link_libraries(thorp-net PRIVATE thorp_udp_parts CURL::libcurl Threads::Threads ${THORP_SODIUM_LIBRARY})
