find_package(CURL 7.87 REQUIRED)
find_package(Threads REQUIRED)
find_path(THORP_SODIUM_INCLUDE_DIR sodium.h REQUIRED)
find_library(THORP_SODIUM_LIBRARY sodium REQUIRED)

# It shares the core's public headers, and calls nothing in it.
file(GLOB_RECURSE net_sources CONFIGURE_DEPENDS *.cpp)
add_library(thorp-net SHARED ${net_sources})
add_library(thorp::net ALIAS thorp-net)
thorp_configure(thorp-net)
thorp_export_c_api(thorp-net)
target_include_directories(thorp-net PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(thorp-net SYSTEM PRIVATE ${THORP_SODIUM_INCLUDE_DIR})
target_link_libraries(thorp-net PRIVATE CURL::libcurl Threads::Threads ${THORP_SODIUM_LIBRARY})
