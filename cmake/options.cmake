# The flags that every target of the project gets, through thorp_configure.
set(THORP_SANITIZERS "" CACHE STRING "For -fsanitize=, such as address,undefined or thread")
set(THORP_WARNINGS_AS_ERRORS OFF CACHE STRING "Stop at a compiler warning: ON, OFF, or IF_TESTED, for the compilers of CI")
option(THORP_ASSERTS "Check the library's own assumptions, as Debug builds do" OFF)
option(THORP_FUZZ "Instrument all code for libFuzzer, and with the tests build thorp-fuzz" OFF)

# ./run and ./test share a folder, so they must share flags. Another compiler's new warning must not stop ./run.
if(THORP_WARNINGS_AS_ERRORS STREQUAL "IF_TESTED")
  if("${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}" MATCHES "^(GNU 12|Clang 19)\\.")
    set(THORP_WARNINGS_AS_ERRORS ON)
  else()
    set(THORP_WARNINGS_AS_ERRORS OFF)
  endif()
endif()

function(thorp_configure target)
  thorp_unite_by_folder(${target})
  target_compile_features(${target} PRIVATE cxx_std_20)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON
    POSITION_INDEPENDENT_CODE ON
    COMPILE_WARNING_AS_ERROR ${THORP_WARNINGS_AS_ERRORS})
  target_compile_definitions(${target} PRIVATE $<$<OR:$<CONFIG:Debug>,$<BOOL:${THORP_ASSERTS}>>:THORP_ASSERTS>)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /fp:precise /utf-8)
  else()
    # A fused multiply-add rounds once where two operations round twice, so it would change hashes.
    target_compile_options(${target} PRIVATE
      -ffp-contract=off -fno-math-errno
      -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wundef
      $<$<COMPILE_LANGUAGE:CXX>:-Wnon-virtual-dtor -Woverloaded-virtual -Wno-psabi>)
  endif()
  if(THORP_SANITIZERS)
    target_compile_options(${target} PRIVATE -fsanitize=${THORP_SANITIZERS} -fno-sanitize-recover=all)
    target_link_options(${target} PRIVATE -fsanitize=${THORP_SANITIZERS})
  endif()
  if(THORP_FUZZ)
    # Tracing each comparison would slow the simulation several times over. Seeds give the magic numbers.
    target_compile_options(${target} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
  endif()
endfunction()

# Finds a library that we use through its headers alone, which therefore serve any target system.
function(thorp_header_library name header)
  find_path(THORP_${name}_INCLUDE_DIR ${header} REQUIRED NO_CMAKE_FIND_ROOT_PATH)
  add_library(thorp_${name} INTERFACE)
  if(CMAKE_CROSSCOMPILING)
    # After the cross compiler's own, since the host's C library may lie in the same folder.
    target_compile_options(thorp_${name} INTERFACE "SHELL:-idirafter ${THORP_${name}_INCLUDE_DIR}")
  else()
    target_include_directories(thorp_${name} SYSTEM INTERFACE ${THORP_${name}_INCLUDE_DIR})
  endif()
endfunction()

# Finds a library that we link, as thorp_NAME. Further arguments are folders that its header may be in.
function(thorp_binary_library name header)
  if(TARGET thorp_${name})
    return()
  endif()
  find_path(THORP_${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${ARGN} REQUIRED)
  find_library(THORP_${name}_LIBRARY ${name} REQUIRED)
  add_library(thorp_${name} INTERFACE)
  target_include_directories(thorp_${name} SYSTEM INTERFACE ${THORP_${name}_INCLUDE_DIR})
  target_link_libraries(thorp_${name} INTERFACE ${THORP_${name}_LIBRARY})
endfunction()

# With CMAKE_UNITY_BUILD on, as in the presets, each folder's sources are compiled as one file. That
# takes a third of the time, and keeps thorp fit for engines that always build so. The price is
# that names in anonymous namespaces must differ within a folder.
function(thorp_unite_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    if(NOT IS_ABSOLUTE ${source})
      continue()
    endif()
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${source})
    cmake_path(GET folder PARENT_PATH folder)
    # A step passes through most of life's folders in small calls, which this lets be inlined.
    string(REGEX REPLACE "^src/sim/life/(store|rules|travel|economy|venues|routine)$" "src/sim/life" folder ${folder})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
