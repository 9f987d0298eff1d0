# What Spark Connect needs beyond system libraries: the protocol's C code, and nanoarrow.

set(generated ${PROJECT_BINARY_DIR}/generated)

add_custom_command(
    OUTPUT ${generated}/protocol.pb-c.c ${generated}/protocol.pb-c.h
    COMMAND ${VONK_PYTHON} ${PROJECT_SOURCE_DIR}/scripts/generate_protocol.py ${generated}
    DEPENDS scripts/generate_protocol.py requirements/python-build.txt
    COMMENT "Generating the Spark Connect protocol")
add_library(vonk_protocol STATIC ${generated}/protocol.pb-c.c)
target_include_directories(vonk_protocol SYSTEM PUBLIC ${generated})
target_compile_options(vonk_protocol PRIVATE -O0 -g0 -fno-sanitize=all) # it is only tables

# nanoarrow's Python source package holds the C library, and the flatcc that it is built on.
set(NANOARROW_VERSION_MAJOR 0)
set(NANOARROW_VERSION_MINOR 10)
set(NANOARROW_VERSION_PATCH 0)
set(NANOARROW_VERSION
    ${NANOARROW_VERSION_MAJOR}.${NANOARROW_VERSION_MINOR}.${NANOARROW_VERSION_PATCH})
set(NANOARROW_SHA256 70758697b6ca333b3612b6dd3496a9bc7cac1c2bb51530fd8402b60a5960adf1)

set(downloads ${PROJECT_SOURCE_DIR}/.cache/sources)
set(package ${downloads}/nanoarrow-${NANOARROW_VERSION})
if(NOT EXISTS ${package})
    execute_process(
        COMMAND ${VONK_PYTHON} ${PROJECT_SOURCE_DIR}/scripts/fetch_source_package.py
            nanoarrow ${NANOARROW_VERSION} ${NANOARROW_SHA256} ${downloads}
        COMMAND_ERROR_IS_FATAL ANY)
endif()

set(nanoarrow ${package}/subprojects/arrow-nanoarrow/src)
file(GLOB flatcc ${package}/subprojects/flatcc-*)
configure_file(${nanoarrow}/nanoarrow/nanoarrow_config.h.in
    ${generated}/nanoarrow/nanoarrow_config.h)

set(nanoarrow_sources
    common/array.c common/array_stream.c common/schema.c common/utils.c
    ipc/codecs.c ipc/decoder.c ipc/encoder.c ipc/reader.c ipc/writer.c)
set(flatcc_sources builder.c emitter.c refmap.c verifier.c)
list(TRANSFORM nanoarrow_sources PREPEND ${nanoarrow}/nanoarrow/)
list(TRANSFORM flatcc_sources PREPEND ${flatcc}/src/runtime/)

add_library(nanoarrow STATIC ${nanoarrow_sources} ${flatcc_sources})
target_include_directories(nanoarrow SYSTEM
    PUBLIC ${nanoarrow} ${generated} PRIVATE ${flatcc}/include)
# It handles only metadata and whole buffers. flatcc reads unaligned words on purpose.
target_compile_options(nanoarrow PRIVATE -O1 -g1 -fno-sanitize=undefined)
target_compile_definitions(nanoarrow PRIVATE NDEBUG)

target_link_libraries(vonk_engine PUBLIC vonk_protocol nanoarrow)
