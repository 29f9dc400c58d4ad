# Builds for any x86-64 Linux with glibc 2.28 or later, by clang, with libc++ and every other library
# linked in. It needs `tools/fetch linux`.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_CXX_COMPILER clang++-19)
get_filename_component(fetched ${CMAKE_CURRENT_LIST_DIR}/../.cache/linux ABSOLUTE)
set(CMAKE_SYSROOT_COMPILE ${fetched}/sysroot)
set(CMAKE_SYSROOT_LINK ${fetched}/sysroot)
set(CMAKE_PREFIX_PATH ${fetched})
set(CMAKE_INCLUDE_PATH /usr/include)
set(OPENSSL_ROOT_DIR ${fetched})
set(OPENSSL_USE_STATIC_LIBS ON)
set(CURL_NO_CURL_CMAKE ON)

set(CMAKE_CXX_FLAGS_INIT -stdlib=libc++)
# LLVM's runtime, since Debian's libgcc calls glibc 2.35. The unwinder is the system's, as the game's is, so that
# thorp can catch what a callback throws. A symbol that the old glibc lacks stops the link.
set(llvm /usr/lib/llvm-19/lib)
set(CMAKE_CXX_STANDARD_LIBRARIES
    "-nostdlib++ -Wno-unused-command-line-argument ${llvm}/libc++.a ${llvm}/libc++abi.a ${fetched}/sysroot/lib64/libgcc_s.so.1 -lpthread -ldl")
foreach(kind EXE SHARED MODULE)
  set(CMAKE_${kind}_LINKER_FLAGS_INIT
      "-fuse-ld=lld-19 --rtlib=compiler-rt --unwindlib=none -Wl,--no-undefined,--as-needed,--gc-sections")
endforeach()
