function(thorp_test_program name)
  add_executable(${name} ${ARGN})
  thorp_configure(${name})
  target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_definitions(${name} PRIVATE THORP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  if(NOT MSVC)
    # The time goes on compiling the tests' own code, and not on running it.
    target_compile_options(${name} PRIVATE -Og)
  endif()
endfunction()

# This one needs no library but thorp, so it is also what a cross build runs.
thorp_test_program(thorp-pinned-hash pinned_hash.cpp)
target_link_libraries(thorp-pinned-hash PRIVATE thorp)
add_test(NAME PinnedHash COMMAND thorp-pinned-hash)
if(CMAKE_CROSSCOMPILING)
  return()
endif()

find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB test_sources CONFIGURE_DEPENDS base/*.cpp sim/*.cpp api/*.cpp)
thorp_test_program(thorp-tests ${test_sources})
find_package(nlohmann_json REQUIRED)
target_link_libraries(thorp-tests PRIVATE thorp_core GTest::gtest_main nlohmann_json::nlohmann_json)
gtest_discover_tests(thorp-tests DISCOVERY_MODE PRE_TEST)

file(GLOB thread_test_sources CONFIGURE_DEPENDS threads/*.cpp)
thorp_test_program(thorp-thread-tests ${thread_test_sources})
# The wrapper's World and the simulation's cannot meet in one file.
set_source_files_properties(threads/log_test.cpp threads/streaming_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(thorp-thread-tests PRIVATE thorp_core GTest::gtest_main)
gtest_discover_tests(thorp-thread-tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS threads)

if(THORP_BUILD_IMPORT)
  file(GLOB import_test_sources CONFIGURE_DEPENDS import/*.cpp)
  thorp_test_program(thorp-import-tests ${import_test_sources})
  target_link_libraries(thorp-import-tests PRIVATE thorp::import GTest::gtest_main nlohmann_json::nlohmann_json)
  gtest_discover_tests(thorp-import-tests DISCOVERY_MODE PRE_TEST)
endif()

if(THORP_BUILD_NET)
  include(${PROJECT_SOURCE_DIR}/cmake/pack_server.cmake)
  find_package(OpenSSL REQUIRED)
  file(GLOB net_test_sources CONFIGURE_DEPENDS net/*.cpp)
  thorp_test_program(thorp-net-tests ${net_test_sources})
  target_link_libraries(thorp-net-tests PRIVATE thorp::thorp thorp::net thorp_pack_server OpenSSL::Crypto GTest::gtest_main)
  gtest_discover_tests(thorp-net-tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS threads)
endif()

thorp_test_program(thorp-unload unload.cpp)
target_include_directories(thorp-unload PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(thorp-unload PRIVATE ${CMAKE_DL_LIBS})
add_test(NAME UnloadBeforeAGameThreadEnds COMMAND thorp-unload $<TARGET_FILE:thorp>)

if(THORP_BUILD_TESTBED)
  add_test(NAME Testbed COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1440x900x24 -nolisten tcp"
                                ${CMAKE_CURRENT_SOURCE_DIR}/testbed.sh $<TARGET_FILE:thorp-testbed>)
  set_tests_properties(Testbed PROPERTIES RUN_SERIAL ON)
endif()

if(THORP_BUILD_BENCH)
  add_test(NAME PeopleWithinTheBandsOfRealOnes COMMAND thorp-bench people)
  add_test(NAME BirkaStaysSoundLeftAlone COMMAND thorp-bench years --years 1)
endif()

if(THORP_BUILD_APPS)
  add_test(NAME CommandLine COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/command_line.sh $<TARGET_FILE:thorp-command>)
  add_test(NAME Example COMMAND thorp-example)
endif()
