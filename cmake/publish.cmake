# What users get: the shared libraries, installed so that the whole prefix can be moved.
include(GNUInstallDirs)
# Unity copies only files that end in ".so" into a game, and no links.
option(THORP_AS_PLUGINS "Give the libraries no version in their names, and have them look beside themselves" OFF)
# The number in libthorp.so.N. Programs are rebuilt for each release, so each release has a new one.
set(THORP_SOVERSION 2)
# What the loader calls the folder of the file that it is loading.
set(THORP_OWN_FOLDER "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>")

# Makes a shared library that exports the C API and nothing else, and is known as thorp::NAME.
function(thorp_publish target name)
  add_library(thorp::${name} ALIAS ${target})
  target_compile_definitions(${target} PRIVATE THORP_BUILDING_SHARED)
  target_include_directories(${target} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  if(THORP_AS_PLUGINS)
    set_target_properties(${target} PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH ${THORP_OWN_FOLDER})
  else()
    set_target_properties(${target} PROPERTIES SOVERSION ${THORP_SOVERSION})
  endif()
  if(WIN32)
    set_target_properties(${target} PROPERTIES PREFIX "") # thorp.dll, by MinGW as by MSVC.
  endif()
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # zig takes this only after -Wl, and CMake would write LINKER: as -Xlinker.
    target_link_options(${target} PRIVATE -Wl,--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
  elseif(APPLE)
    target_link_options(${target} PRIVATE LINKER:-exported_symbol,_thorp_*)
  endif()
  if(THORP_INSTALL)
    if(NOT THORP_AS_PLUGINS)
      thorp_find_libraries_from(${target} ${CMAKE_INSTALL_FULL_LIBDIR})
    endif()
    install(TARGETS ${target} EXPORT thorp)
    thorp_install_pkg_config(${target})
  endif()
endfunction()

function(thorp_install_program target)
  if(THORP_INSTALL)
    thorp_find_libraries_from(${target} ${CMAKE_INSTALL_FULL_BINDIR})
    install(TARGETS ${target})
  endif()
endfunction()

function(thorp_find_libraries_from target folder)
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY ${folder} OUTPUT_VARIABLE way)
  set_target_properties(${target} PROPERTIES INSTALL_RPATH ${THORP_OWN_FOLDER}/${way})
endfunction()

function(thorp_install_pkg_config target)
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR
    BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig OUTPUT_VARIABLE way_to_headers)
  if(NOT target STREQUAL "thorp")
    set(requirements "thorp = ${PROJECT_VERSION}")
  endif()
  configure_file(${PROJECT_SOURCE_DIR}/cmake/thorp.pc.in ${target}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${target}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()
