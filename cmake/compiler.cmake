# The language, the build modes and the warnings.

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS ON)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# A fused multiply-add rounds once where the JVM rounds twice, which would change answers.
add_compile_options(-ffp-contract=off -fno-math-errno)
add_link_options(LINKER:--as-needed)

# The floor on x86 is 2009's processors, for their popcount. Wider kernels are picked at run time.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    add_compile_options(-march=x86-64-v2)
endif()

if(VONK_MODE STREQUAL "release")
    add_compile_options(-O3 -g)
    add_compile_definitions(NDEBUG)
elseif(VONK_MODE STREQUAL "debug")
    add_compile_options(-O1 -g1)
elseif(VONK_MODE STREQUAL "asan")
    set(VONK_SANITIZERS -fsanitize=address,undefined -fno-sanitize-recover=all)
elseif(VONK_MODE STREQUAL "tsan")
    set(VONK_SANITIZERS -fsanitize=thread)
else()
    message(FATAL_ERROR "The mode is '${VONK_MODE}'; it must be release, debug, asan or tsan")
endif()

if(VONK_SANITIZERS)
    add_compile_options(-O1 -g1 -fno-omit-frame-pointer ${VONK_SANITIZERS})
    add_link_options(${VONK_SANITIZERS})
endif()

# With relative paths, all checkouts share one cache.
find_program(CCACHE ccache)
if(CCACHE)
    set(CMAKE_C_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_C_COMPILER_LAUNCHER})
    add_compile_options(-fdebug-prefix-map=${PROJECT_SOURCE_DIR}=.)
endif()

add_library(vonk_warnings INTERFACE)
target_compile_options(vonk_warnings INTERFACE
    -Wall -Wextra -Werror -Wshadow -Wvla -Wformat-security -Wno-missing-field-initializers
    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes>)
