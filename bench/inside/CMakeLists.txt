# These measure parts of src/base that the library does not export, so they bring their own copies.
# Assertions are left out even of a debug build: reporting one would need most of the library.
set(base ${PROJECT_SOURCE_DIR}/src/base)
thorp_header_library(readerwriterqueue readerwriterqueue/readerwriterqueue.h)

add_library(thorp-bench-counters SHARED counters.cpp ${base}/memory.cpp ${base}/system.cpp ${base}/thread_local.cpp)
thorp_configure(thorp-bench-counters)
set_target_properties(thorp-bench-counters PROPERTIES COMPILE_DEFINITIONS "")
target_include_directories(thorp-bench-counters PRIVATE ${PROJECT_SOURCE_DIR}/src)

add_library(thorp_bench_inside STATIC lanes.cpp thread_local.cpp ${base}/memory.cpp ${base}/system.cpp)
thorp_configure(thorp_bench_inside)
set_target_properties(thorp_bench_inside PROPERTIES COMPILE_DEFINITIONS "")
target_include_directories(thorp_bench_inside PRIVATE .. ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(thorp_bench_inside PRIVATE thorp_apps_common thorp_readerwriterqueue thorp-bench-counters)
