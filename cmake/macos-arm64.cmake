# Builds for macOS 11 or later on Apple silicon. It needs `tools/fetch macos-arm64`.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_VERSION 20) # Darwin's number for macOS 11.
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(zig_target aarch64-macos.11.0)
set(fetched_as macos-arm64)
set(CMAKE_USER_MAKE_RULES_OVERRIDE ${CMAKE_CURRENT_LIST_DIR}/macos-link.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/zig.cmake)
