find_package(CURL 7.87 REQUIRED)
find_package(Threads REQUIRED)
thorp_binary_library(sodium sodium.h)
thorp_binary_library(enet enet/enet.h)

# The UDP transport without its C functions, so that the tests can build dishonest peers from it.
file(GLOB udp_sources CONFIGURE_DEPENDS udp/*.cpp)
list(REMOVE_ITEM udp_sources ${CMAKE_CURRENT_SOURCE_DIR}/udp/udp.cpp)
add_library(thorp_udp_parts STATIC ${udp_sources})
thorp_configure(thorp_udp_parts)
target_include_directories(thorp_udp_parts PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(thorp_udp_parts PUBLIC Threads::Threads thorp_enet thorp_sodium)

# It shares the core's public headers, and calls nothing in it.
file(GLOB_RECURSE net_sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM net_sources ${udp_sources})
# Or two targets would have a unity file of one name, and tools/lint would check only one.
set_source_files_properties(udp/udp.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_library(thorp-net SHARED ${net_sources})
thorp_configure(thorp-net)
thorp_publish(thorp-net net)
target_include_directories(thorp-net PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(thorp-net PRIVATE thorp_udp_parts CURL::libcurl)
if(CURL_LIBRARY MATCHES "\\.a$")
  # An archive does not say what it needs.
  find_package(OpenSSL REQUIRED)
  find_package(ZLIB REQUIRED)
  target_link_libraries(thorp-net PRIVATE OpenSSL::SSL ZLIB::ZLIB)
endif()
