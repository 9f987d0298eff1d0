cmake_minimum_required(VERSION 3.22)
project(vonk VERSION 0.1.0 LANGUAGES C CXX)

set(VONK_MODE release CACHE STRING "One of release, debug, asan, tsan")
set(VONK_PYTHON python3 CACHE STRING "The Python that has requirements/python-build.txt installed")

include(cmake/compiler.cmake)
include(cmake/libraries.cmake)

file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS src/*.c src/*.cc src/*.cpp)
file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS src/cli/*.c)
list(REMOVE_ITEM engine_sources ${cli_sources})

add_library(vonk_engine STATIC ${engine_sources})
target_include_directories(vonk_engine PUBLIC src include)
target_compile_definitions(vonk_engine PUBLIC _GNU_SOURCE)
target_link_libraries(vonk_engine PUBLIC vonk_libraries PRIVATE vonk_warnings)

include(cmake/connect.cmake OPTIONAL)

if(cli_sources)
    add_executable(vonk ${cli_sources})
    target_link_libraries(vonk PRIVATE vonk_engine vonk_warnings)
endif()

include(cmake/tests.cmake)
