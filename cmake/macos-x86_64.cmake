# Builds for macOS 11 or later on Intel Macs. It needs `tools/fetch macos-x86_64`.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_VERSION 20) # Darwin's number for macOS 11.
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(zig_target x86_64-macos.11.0)
set(fetched_as macos-x86_64)
set(CMAKE_USER_MAKE_RULES_OVERRIDE ${CMAKE_CURRENT_LIST_DIR}/macos-link.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/zig.cmake)

# zig turns off every feature that the baseline lacks, and a pragma does not turn this one back on.
set(THORP_AVX512_OPTIONS -mevex512)
