# pkg-config knows the macros that cpp-httplib was built with, which change its classes' layout.
find_package(PkgConfig REQUIRED)
pkg_check_modules(THORP_METRICS_HTTP REQUIRED IMPORTED_TARGET cpp-httplib)

file(GLOB serve_sources CONFIGURE_DEPENDS *.cpp)
add_library(thorp_serve_parts STATIC ${serve_sources})
thorp_configure(thorp_serve_parts)
target_link_libraries(thorp_serve_parts PUBLIC thorp_command_parts thorp::realm PRIVATE PkgConfig::THORP_METRICS_HTTP)
target_compile_definitions(thorp_serve_parts INTERFACE THORP_HAS_REALM)
