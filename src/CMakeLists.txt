find_package(Threads REQUIRED)
thorp_header_library(highway hwy/highway.h)
thorp_header_library(toml toml++/toml.h)
thorp_header_library(xxhash xxhash.h)

file(GLOB town_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/towns/*)
add_custom_command(
  OUTPUT built_in_towns.cpp
  COMMAND ${CMAKE_COMMAND} -DTOWNS=${PROJECT_SOURCE_DIR}/towns
          -DOUTPUT=built_in_towns.cpp -P ${PROJECT_SOURCE_DIR}/cmake/embed_towns.cmake
  DEPENDS ${town_files} ${PROJECT_SOURCE_DIR}/cmake/embed_towns.cmake
  VERBATIM)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS base/*.cpp sim/*.cpp runtime/*.cpp api/*.cpp)

# The shared library is made of these objects. The tests link them directly, to reach inside.
add_library(thorp_core OBJECT ${core_sources} built_in_towns.cpp)
thorp_configure(thorp_core)
target_include_directories(thorp_core PUBLIC ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(thorp_core PRIVATE THORP_BUILDING_SHARED)
target_link_libraries(thorp_core PUBLIC Threads::Threads PRIVATE thorp_highway thorp_toml thorp_xxhash)

option(THORP_COMPRESS_SAVES "Compress saves with zstd; without it, compressed ones cannot be loaded" ON)
if(THORP_COMPRESS_SAVES)
  thorp_binary_library(zstd zstd.h)
  target_compile_definitions(thorp_core PRIVATE THORP_HAS_ZSTD)
  target_link_libraries(thorp_core PUBLIC thorp_zstd)
endif()

# These set up a library by macros, which must reach no other file. tools/source-drop knows them too.
set_source_files_properties(sim/crowd/kernels.cpp sim/crowd/kernels_avx2.cpp sim/crowd/kernels_avx512.cpp base/hash.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(THORP_AVX512_OPTIONS) # A toolchain file may set them.
  set_source_files_properties(sim/crowd/kernels_avx512.cpp PROPERTIES COMPILE_OPTIONS "${THORP_AVX512_OPTIONS}")
endif()

add_library(thorp SHARED)
thorp_configure(thorp)
thorp_publish(thorp thorp)
target_link_libraries(thorp PRIVATE thorp_core)

if(THORP_BUILD_IMPORT OR THORP_BUILD_GODOT)
  add_subdirectory(import)
endif()
if(THORP_BUILD_NET)
  add_subdirectory(net)
endif()
if(THORP_BUILD_REALM)
  add_subdirectory(realm)
endif()
