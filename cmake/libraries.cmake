# The system libraries, gathered in the target vonk_libraries.

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(SYSTEM_LIBRARIES REQUIRED IMPORTED_TARGET
    snappy libzstd liblz4 libdeflate libbrotlidec
    libpcre2-8 icu-uc icu-i18n libxxhash libcrypto uuid
    libnghttp2 libevent libevent_pthreads libprotobuf-c jansson libedit)

add_library(vonk_libraries INTERFACE)

# mimalloc replaces malloc, so it comes first. The sanitizers bring their own allocator.
if(NOT VONK_SANITIZERS)
    find_library(MIMALLOC mimalloc REQUIRED)
    target_link_libraries(vonk_libraries INTERFACE ${MIMALLOC})
endif()

target_link_libraries(vonk_libraries INTERFACE
    PkgConfig::SYSTEM_LIBRARIES Threads::Threads resolv stdc++ m)
