cmake_minimum_required(VERSION 3.21)
project(game C) # add CXX for bodies in C++

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release)
endif()

include(cmake/weft-generate.cmake)

# generated/ holds Weft's runtime too. Commit it, and the project builds where neither Weft nor Python is installed.
add_library(game_systems STATIC)
weft_generate(game_systems SCHEMA schema STUBS systems OUT generated WITH_RUNTIME)

add_executable(game main.c)
target_link_libraries(game PRIVATE game_systems)

find_package(PkgConfig)
if(PkgConfig_FOUND)
    pkg_check_modules(Check IMPORTED_TARGET check)
endif()
if(Check_FOUND)
    enable_testing()
    file(GLOB tests CONFIGURE_DEPENDS tests/test_*.c)
    foreach(source IN LISTS tests)
        cmake_path(GET source STEM name)
        add_executable(${name} "${source}")
        target_link_libraries(${name} PRIVATE game_systems PkgConfig::Check)
        add_test(NAME ${name} COMMAND ${name})
    endforeach()
endif()
