# All that is installed beside the targets, and the packages that CPack makes of it.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/thorp)
# Source that was written for one release builds with every later one.
write_basic_package_version_file(thorp-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT thorp NAMESPACE thorp:: FILE thorp-targets.cmake DESTINATION ${package_folder})
install(FILES cmake/thorp-config.cmake ${PROJECT_BINARY_DIR}/thorp-config-version.cmake DESTINATION ${package_folder})
install(DIRECTORY include/thorp TYPE INCLUDE)
install(DIRECTORY towns DESTINATION ${CMAKE_INSTALL_DATADIR}/thorp)
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The thorp authors")
  set(CPACK_PACKAGE_DESCRIPTION "Libraries, headers and tools that simulate a town's people for a game.")
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  include(CPack)
endif()
