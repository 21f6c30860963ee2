# Weft for CMake users: the library weft::weft and the function weft_generate(). Weft's own tests run from the Makefile.
cmake_minimum_required(VERSION 3.21)

file(STRINGS runtime/include/weft/base.h VERSION REGEX "define WEFT_VERSION ")
string(REGEX MATCH "[0-9.]+" VERSION "${VERSION}")
project(weft VERSION ${VERSION} LANGUAGES C)

option(WEFT_SCENE "Build weft::scene, which needs Jansson" OFF)
option(WEFT_INSPECTOR "Build weft::inspector, which needs Jansson and a POSIX system" OFF)
option(WEFT_INSTALL "Make install rules" ${PROJECT_IS_TOP_LEVEL})
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release)
endif()

include(cmake/weft-generate.cmake)

# A plug-in may link these archives too. Unless gcc is told that no other library replaces their functions, it would stop
# inlining the public ones.
function(_weft_add_archive target source)
    add_library(${target} STATIC ${source})
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${target} PRIVATE "$<$<C_COMPILER_ID:GNU>:-fno-semantic-interposition>")
endfunction()

_weft_add_archive(weft runtime/src/weft.c)
add_library(weft::weft ALIAS weft)
target_include_directories(weft PUBLIC runtime/include)
set_target_properties(weft PROPERTIES WEFT_PYTHON_PATH "${PROJECT_SOURCE_DIR}/codegen")
_weft_add_usage(weft PUBLIC "${PROJECT_SOURCE_DIR}/runtime/include")

foreach(library IN ITEMS group record regions)
    _weft_add_archive(weft_${library} runtime/${library}/weft_${library}.c)
    add_library(weft::${library} ALIAS weft_${library})
    target_link_libraries(weft_${library} PUBLIC weft)
endforeach()
_weft_add_regions(weft_regions PUBLIC "${PROJECT_SOURCE_DIR}/runtime")

function(_weft_add_json_library library base)
    find_path(WEFT_JANSSON_INCLUDE jansson.h REQUIRED)
    find_library(WEFT_JANSSON_LIBRARY jansson REQUIRED)
    _weft_add_archive(weft_${library} runtime/${library}/weft_${library}.c)
    add_library(weft::${library} ALIAS weft_${library})
    target_include_directories(weft_${library} SYSTEM PRIVATE "${WEFT_JANSSON_INCLUDE}")
    target_link_libraries(weft_${library} PUBLIC ${base} PRIVATE "${WEFT_JANSSON_LIBRARY}")
endfunction()

if(WEFT_SCENE)
    _weft_add_json_library(scene weft)
endif()
if(WEFT_INSPECTOR)
    _weft_add_json_library(inspector weft_record)
    target_link_libraries(weft_inspector PRIVATE ${CMAKE_DL_LIBS})
    target_compile_definitions(weft_inspector INTERFACE WEFT_INSPECTOR)
endif()

# The same tree as `make install` lays out.
if(WEFT_INSTALL)
    _weft_find_python(INTERPRETER)
    if(NOT INTERPRETER)
        set(INTERPRETER "/usr/bin/env python3")
    endif()
    _weft_float_flags("${PROJECT_SOURCE_DIR}/runtime/include" FLOAT_FLAGS)
    foreach(template IN ITEMS cmake/weft-config-version.cmake tools/install/weft tools/install/weft.pc
                              tools/install/weft-group.pc tools/install/weft-record.pc tools/install/weft-scene.pc
                              tools/install/weft-inspector.pc tools/install/weft-regions.pc)
        cmake_path(GET template FILENAME name)
        configure_file(${template}.in install/${name} @ONLY)
    endforeach()
    set(filled "${PROJECT_BINARY_DIR}/install")

    install(TARGETS weft weft_group weft_record weft_regions DESTINATION lib)
    install(DIRECTORY runtime/include/ DESTINATION include)
    install(PROGRAMS "${filled}/weft" DESTINATION bin)
    install(FILES "${filled}/weft.pc" "${filled}/weft-group.pc" "${filled}/weft-record.pc" "${filled}/weft-regions.pc"
            DESTINATION lib/pkgconfig)
    install(FILES cmake/weft-config.cmake cmake/weft-generate.cmake "${filled}/weft-config-version.cmake"
            DESTINATION lib/cmake/weft)
    install(FILES LICENSE DESTINATION share/weft)
    install(DIRECTORY codegen/weft DESTINATION share/weft PATTERN __pycache__ EXCLUDE)
    install(DIRECTORY cmake modules runtime DESTINATION share/weft/weft/data)
    install(DIRECTORY examples/colony DESTINATION share/weft/weft/data/examples)
    if(WEFT_SCENE)
        install(TARGETS weft_scene DESTINATION lib)
        install(FILES "${filled}/weft-scene.pc" DESTINATION lib/pkgconfig)
    endif()
    if(WEFT_INSPECTOR)
        install(TARGETS weft_inspector DESTINATION lib)
        install(FILES "${filled}/weft-inspector.pc" DESTINATION lib/pkgconfig)
    endif()
endif()
