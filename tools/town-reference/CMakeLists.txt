# Writes towns/schema.json and docs/reference/town-files.md from the code that reads town files.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
thorp_test_program(thorp-town-reference ${sources})
target_link_libraries(thorp-town-reference PRIVATE thorp_core thorp_maps thorp_scenes)
add_custom_target(town-reference COMMAND thorp-town-reference write ${PROJECT_SOURCE_DIR} VERBATIM)
add_test(NAME TownReferenceIsCurrent COMMAND thorp-town-reference check ${PROJECT_SOURCE_DIR})
