# Cross-compiles with zig, which brings the system's headers and links in its own libc++. The file that
# includes this sets zig_target, and fetched_as: the name of the system for tools/fetch.
get_filename_component(root ${CMAKE_CURRENT_LIST_DIR}/.. ABSOLUTE)
set(CMAKE_C_COMPILER ${root}/tools/zig cc -target ${zig_target})
set(CMAKE_CXX_COMPILER ${root}/tools/zig c++ -target ${zig_target})
set(CMAKE_PREFIX_PATH ${root}/.cache/${fetched_as})
set(CMAKE_INCLUDE_PATH /usr/include)
# The host's own tools know only its kind of file.
find_program(CMAKE_AR llvm-ar-19 REQUIRED)
find_program(CMAKE_RANLIB llvm-ranlib-19 REQUIRED)
find_program(CMAKE_STRIP llvm-strip-19 REQUIRED)
find_program(CMAKE_INSTALL_NAME_TOOL llvm-install-name-tool-19 REQUIRED)
# zig has a cache of its own, and ccache would not notice a new zig behind the script.
unset(ENV{CMAKE_C_COMPILER_LAUNCHER})
unset(ENV{CMAKE_CXX_COMPILER_LAUNCHER})
