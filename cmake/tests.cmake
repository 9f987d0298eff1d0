# tests/simd/compare_test.c becomes the program and the ctest entry simd_compare_test.
# The target c_tests builds them all. Under ThreadSanitizer only the tests of threads are kept.

enable_testing()
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

add_library(vonk_test_libraries INTERFACE)
target_include_directories(vonk_test_libraries INTERFACE tests)
target_link_libraries(vonk_test_libraries INTERFACE vonk_engine vonk_warnings PkgConfig::CMOCKA)

file(GLOB support_sources CONFIGURE_DEPENDS tests/support/*.c)
if(support_sources)
    add_library(vonk_test_support STATIC EXCLUDE_FROM_ALL ${support_sources})
    target_link_libraries(vonk_test_support PRIVATE vonk_test_libraries)
    set(support vonk_test_support)
endif()

add_custom_target(c_tests)
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/tests
    tests/*_test.c)
if(VONK_MODE STREQUAL "tsan")
    list(FILTER test_sources INCLUDE REGEX "^(base/pool_test|exec/)")
    # gcc 12's ThreadSanitizer cannot start under the address randomisation of newer kernels.
    set(launcher setarch --addr-no-randomize)
endif()

foreach(source IN LISTS test_sources)
    string(REGEX REPLACE "\\.c$" "" name ${source})
    string(REPLACE "/" "_" name ${name})
    add_executable(${name} EXCLUDE_FROM_ALL tests/${source})
    target_link_libraries(${name} PRIVATE ${support} vonk_test_libraries)
    add_test(NAME ${name} COMMAND ${launcher} $<TARGET_FILE:${name}>
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    add_dependencies(c_tests ${name})
endforeach()

# SIMDe multiplies in signed integers that it expects to wrap, and passes wide vectors by value.
set_source_files_properties(tests/simd/emulated_avx512_test.c PROPERTIES
    COMPILE_OPTIONS "-fwrapv;-Wno-psabi")
