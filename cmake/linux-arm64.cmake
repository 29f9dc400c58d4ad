# Builds for any 64-bit Arm Linux with glibc 2.28 or later. It needs `tools/fetch linux-arm64`.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(zig_target aarch64-linux-gnu.2.28)
set(fetched_as linux-arm64)
include(${CMAKE_CURRENT_LIST_DIR}/zig.cmake)
