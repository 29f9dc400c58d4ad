find_package(Threads REQUIRED)
find_package(nlohmann_json REQUIRED)
thorp_binary_library(nats nats/nats.h)
thorp_binary_library(sodium sodium.h)

# All but the C functions, so that the tests and the fuzzer can reach inside.
file(GLOB realm_sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM realm_sources ${CMAKE_CURRENT_SOURCE_DIR}/realm.cpp)
add_library(thorp_realm_parts STATIC ${realm_sources})
thorp_configure(thorp_realm_parts)
target_include_directories(thorp_realm_parts PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(thorp_realm_parts PUBLIC Threads::Threads thorp_nats thorp_sodium PRIVATE nlohmann_json::nlohmann_json)
# The fuzzer takes the readers alone, without what calls the core.
set_source_files_properties(realm.cpp records.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_library(thorp-realm SHARED realm.cpp)
thorp_configure(thorp-realm)
thorp_publish(thorp-realm realm)
target_link_libraries(thorp-realm PUBLIC thorp PRIVATE thorp_realm_parts)
