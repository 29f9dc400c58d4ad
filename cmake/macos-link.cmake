# Links macOS's libraries with lld. zig's own linker takes no list of exports, and would export operator new,
# which macOS would then share between thorp and the game.
set(runtime ${CMAKE_CURRENT_LIST_DIR}/../.cache/macos-${CMAKE_SYSTEM_PROCESSOR}/runtime)
string(JOIN " " CMAKE_CXX_CREATE_SHARED_LIBRARY
  "clang-19 -target ${CMAKE_SYSTEM_PROCESSOR}-apple-macos11.0 -fuse-ld=lld -nostdlib -dynamiclib"
  "-Wl,-headerpad_max_install_names,-dead_strip <LINK_FLAGS> -o <TARGET>"
  "<SONAME_FLAG> <TARGET_INSTALLNAME_DIR><TARGET_SONAME> <OBJECTS> <LINK_LIBRARIES>"
  "${runtime}/libc++.a ${runtime}/libc++abi.a ${runtime}/libSystem.tbd ${runtime}/libcompiler_rt.a")
# CMake sets these only after asking the host which macOS it is.
set(CMAKE_SHARED_LIBRARY_RUNTIME_C_FLAG -Wl,-rpath,)
set(CMAKE_SHARED_LIBRARY_RUNTIME_CXX_FLAG -Wl,-rpath,)
