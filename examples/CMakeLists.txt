add_executable(thorp-example game_loop.c)
thorp_configure(thorp-example)
set_target_properties(thorp-example PROPERTIES C_STANDARD 11 LINKER_LANGUAGE CXX)
target_link_libraries(thorp-example PRIVATE thorp::thorp)
