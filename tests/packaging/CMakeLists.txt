# A game that takes thorp in the WAY that it is told, from PLACE.
cmake_minimum_required(VERSION 3.25)
project(game C CXX)

if(WAY STREQUAL "find_package")
  find_package(thorp 1.0 REQUIRED COMPONENTS import net PATHS ${PLACE} NO_DEFAULT_PATH)
elseif(WAY STREQUAL "add_subdirectory")
  add_subdirectory(${PLACE} _deps/thorp-build) # Where FetchContent builds it.
else()
  include(FetchContent)
  FetchContent_Declare(thorp GIT_REPOSITORY file://${PLACE} GIT_TAG main)
  FetchContent_MakeAvailable(thorp)
endif()

add_executable(game game.c)
target_link_libraries(game PRIVATE thorp::thorp)
