# thorp_pack_server: bench/support/pack_server.hpp, for the tests and the benchmarks.
include_guard(GLOBAL)

# pkg-config knows the macros that cpp-httplib was built with, which change its classes' layout.
find_package(PkgConfig REQUIRED)
pkg_check_modules(THORP_HTTPLIB REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)
find_package(Threads REQUIRED)

add_library(thorp_pack_server INTERFACE)
target_include_directories(thorp_pack_server INTERFACE ${PROJECT_SOURCE_DIR}/bench)
target_link_libraries(thorp_pack_server INTERFACE PkgConfig::THORP_HTTPLIB Threads::Threads)
