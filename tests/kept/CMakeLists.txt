# Each folder here holds what a user of one release wrote and stored. Nothing in one ever changes.
file(GLOB clients CONFIGURE_DEPENDS */client)
if(NOT THORP_BUILD_REALM)
  set(subcommands_left_out pool realm serve)
endif()
foreach(client IN LISTS clients)
  cmake_path(GET client PARENT_PATH release)
  cmake_path(GET release FILENAME version)

  file(GLOB sources CONFIGURE_DEPENDS ${client}/*.c)
  add_executable(thorp-client-${version} ${sources} ${release}/names.c)
  thorp_configure(thorp-client-${version})
  set_target_properties(thorp-client-${version} PROPERTIES C_STANDARD 11 LINKER_LANGUAGE CXX UNITY_BUILD OFF)
  target_link_libraries(thorp-client-${version} PRIVATE thorp::thorp thorp::import thorp::net)
  add_test(NAME Release${version}.ItsClientRuns COMMAND thorp-client-${version} ${release})

  add_executable(thorp-wrapper-client-${version} ${release}/wrapper_client.cpp)
  thorp_configure(thorp-wrapper-client-${version})
  set_target_properties(thorp-wrapper-client-${version} PROPERTIES COMPILE_FEATURES cxx_std_17 CXX_STANDARD 17 UNITY_BUILD OFF)
  target_link_libraries(thorp-wrapper-client-${version} PRIVATE thorp::thorp)
  add_test(NAME Release${version}.ItsWrapperClientRuns COMMAND thorp-wrapper-client-${version})

  add_test(NAME Release${version}.ItsNamesRemain COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/names.sh ${PROJECT_BINARY_DIR} ${release} ${subcommands_left_out})
endforeach()
