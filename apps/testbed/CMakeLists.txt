find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(THORP_TESTBED REQUIRED IMPORTED_TARGET sdl2 imgui stb)
find_path(THORP_IMGUI_BACKENDS imgui_impl_sdlrenderer.cpp REQUIRED
          PATHS /usr/share/doc/libimgui-dev/examples/backends
          DOC "The folder with the sources of Dear ImGui's SDL back ends")
find_file(THORP_TESTBED_FONT DejaVuSans.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu TTF)

# Dear ImGui ships its back ends as sources. They are not ours, so our warnings stay off them.
add_library(thorp_imgui_backends STATIC ${THORP_IMGUI_BACKENDS}/imgui_impl_sdl.cpp ${THORP_IMGUI_BACKENDS}/imgui_impl_sdlrenderer.cpp)
set_target_properties(thorp_imgui_backends PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF POSITION_INDEPENDENT_CODE ON)
list(TRANSFORM THORP_TESTBED_INCLUDE_DIRS APPEND /backends OUTPUT_VARIABLE backend_headers)
target_include_directories(thorp_imgui_backends SYSTEM PUBLIC ${backend_headers})
target_link_libraries(thorp_imgui_backends PUBLIC PkgConfig::THORP_TESTBED)

file(GLOB_RECURSE testbed_sources CONFIGURE_DEPENDS *.cpp)
add_executable(thorp-testbed ${testbed_sources})
thorp_configure(thorp-testbed)
target_compile_definitions(thorp-testbed PRIVATE THORP_TESTBED_FONT="${THORP_TESTBED_FONT}")
target_link_libraries(thorp-testbed PRIVATE thorp_apps_common thorp_imgui_backends Threads::Threads)
thorp_install_program(thorp-testbed)
