file(GLOB fuzz_target_sources CONFIGURE_DEPENDS targets/*.cpp)
add_library(thorp_fuzz_targets OBJECT ${fuzz_target_sources})
thorp_configure(thorp_fuzz_targets)
# The wrapper's World and the simulation's cannot meet in one file.
set_source_files_properties(targets/language.cpp targets/script.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(thorp_fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(thorp_fuzz_targets PRIVATE THORP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# The libraries' objects and not the libraries, since the targets reach inside.
set(fuzzed_parts thorp_core thorp_maps thorp_scenes thorp_udp_parts thorp_command_parts)
if(THORP_BUILD_REALM)
  list(APPEND fuzzed_parts thorp_realm_parts)
  target_compile_definitions(thorp_fuzz_targets PRIVATE THORP_HAS_REALM)
endif()
target_link_libraries(thorp_fuzz_targets PRIVATE ${fuzzed_parts})

thorp_test_program(thorp-fuzz-tests kept_test.cpp)
target_link_libraries(thorp-fuzz-tests PRIVATE thorp_fuzz_targets ${fuzzed_parts} GTest::gtest_main)
gtest_discover_tests(thorp-fuzz-tests DISCOVERY_MODE PRE_TEST)

# Compiled in every build, so that it is linted and cannot rot, but linked only with libFuzzer.
file(GLOB fuzz_engine_sources CONFIGURE_DEPENDS engine/*.cpp)
add_library(thorp_fuzz_engine OBJECT ${fuzz_engine_sources})
thorp_configure(thorp_fuzz_engine)
target_include_directories(thorp_fuzz_engine PRIVATE ${PROJECT_SOURCE_DIR}/tests)

if(THORP_FUZZ)
  add_executable(thorp-fuzz)
  thorp_configure(thorp-fuzz)
  target_link_libraries(thorp-fuzz PRIVATE thorp_fuzz_engine thorp_fuzz_targets ${fuzzed_parts})
  # A second copy of the core would bring counters that are scanned after every input.
  target_link_options(thorp-fuzz PRIVATE -fsanitize=fuzzer LINKER:--as-needed)
  foreach(harness IN ITEMS thorp_fuzz_engine thorp_fuzz_targets)
    target_compile_options(${harness} PRIVATE -fno-sanitize-coverage=inline-8bit-counters,pc-table)
  endforeach()
endif()
