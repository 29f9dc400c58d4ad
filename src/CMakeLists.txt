find_package(Threads REQUIRED)
thorp_header_library(highway hwy/highway.h)
thorp_header_library(toml toml++/toml.h)
thorp_header_library(xxhash xxhash.h)

set(built_in_towns rules.toml+character.toml+growth.toml birka.toml station.toml starter.toml schema.json)
file(GLOB town_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/towns/*)
add_custom_command(
  OUTPUT built_in_towns.cpp
  COMMAND ${CMAKE_COMMAND} "-DFILES=${built_in_towns}" -DTOWNS=${PROJECT_SOURCE_DIR}/towns
          -DOUTPUT=built_in_towns.cpp -P ${PROJECT_SOURCE_DIR}/cmake/embed_towns.cmake
  DEPENDS ${town_files} ${PROJECT_SOURCE_DIR}/cmake/embed_towns.cmake
  VERBATIM)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS base/*.cpp sim/*.cpp runtime/*.cpp api/*.cpp)
list(FILTER core_sources EXCLUDE REGEX "_avx2\\.cpp$")

# The shared library is made of these objects. The tests link them directly, to reach inside.
add_library(thorp_core OBJECT ${core_sources} built_in_towns.cpp)
thorp_configure(thorp_core)
target_include_directories(thorp_core PUBLIC ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(thorp_core PRIVATE THORP_BUILDING_SHARED THORP_VERSION="${PROJECT_VERSION}")
target_link_libraries(thorp_core PUBLIC Threads::Threads PRIVATE thorp_highway thorp_toml thorp_xxhash)

option(THORP_COMPRESS_SAVES "Compress saves with zstd; without it, compressed ones cannot be loaded" ON)
if(THORP_COMPRESS_SAVES)
  thorp_header_library(zstd zstd.h)
  find_library(THORP_ZSTD_LIBRARY zstd REQUIRED)
  target_compile_definitions(thorp_core PRIVATE THORP_HAS_ZSTD)
  target_link_libraries(thorp_core PUBLIC ${THORP_ZSTD_LIBRARY} PRIVATE thorp_zstd)
endif()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_sources(thorp_core PRIVATE sim/crowd/kernels_avx2.cpp)
  target_compile_definitions(thorp_core PUBLIC THORP_HAS_AVX2_KERNELS)
  set_source_files_properties(sim/crowd/kernels_avx2.cpp PROPERTIES
    COMPILE_OPTIONS "$<IF:$<CXX_COMPILER_ID:MSVC>,/arch:AVX2,-march=haswell;-maes>")
endif()

# These two set up a library by macros, which must reach no other file.
set_source_files_properties(sim/crowd/kernels.cpp base/hash.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_library(thorp SHARED $<TARGET_OBJECTS:thorp_core>)
add_library(thorp::thorp ALIAS thorp)
thorp_configure(thorp)
thorp_export_c_api(thorp)
target_include_directories(thorp PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(thorp PRIVATE Threads::Threads $<$<BOOL:${THORP_COMPRESS_SAVES}>:${THORP_ZSTD_LIBRARY}>)

if(THORP_BUILD_IMPORT)
  add_subdirectory(import)
endif()
if(THORP_BUILD_NET)
  add_subdirectory(net)
endif()
