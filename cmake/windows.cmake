# Cross-compiles for 64-bit Windows with MinGW, and runs the tests under Wine. It needs
# `tools/fetch windows`.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_CROSSCOMPILING_EMULATOR ${CMAKE_CURRENT_LIST_DIR}/../tools/wine)
set(CMAKE_PREFIX_PATH ${CMAKE_CURRENT_LIST_DIR}/../.cache/windows)
set(CMAKE_INCLUDE_PATH /usr/include)
# So that no DLL of MinGW's has to go with them.
foreach(kind EXE SHARED MODULE)
  set(CMAKE_${kind}_LINKER_FLAGS_INIT -static)
endforeach()
