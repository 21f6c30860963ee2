# weft_generate(<target> SCHEMA <file or folder>... STUBS <folder> [OUT <folder>] [WITH_RUNTIME])
#
# Generates a schema's code and adds it, with the systems' bodies, to <target>. OUT defaults to a folder in the build
# tree. WITH_RUNTIME puts Weft's runtime in OUT; without it, <target> links weft::weft. Where no generator is found, the
# output that is already in OUT is used as it is.
#
# The schema decides which sources there are, so the generator runs while CMake configures, and CMake configures again
# when one of the generator's inputs changes or one of its outputs goes.
include_guard(GLOBAL)

# Sets `result` to the first Python that has the generator's packages, or to nothing.
function(_weft_find_python result)
    find_program(on_path NAMES python3 python NO_CACHE)
    find_program(of_system NAMES python3 NO_CACHE NO_SYSTEM_ENVIRONMENT_PATH)
    set(${result} "" PARENT_SCOPE)
    foreach(python IN ITEMS "${Python3_EXECUTABLE}" "${on_path}" "${of_system}")
        execute_process(COMMAND "${python}" -c "import sys, yaml, jinja2; assert sys.version_info >= (3, 9)"
                        WORKING_DIRECTORY "${CMAKE_CURRENT_FUNCTION_LIST_DIR}" RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
        if(status EQUAL 0)
            set(${result} "${python}" PARENT_SCOPE)
            return()
        endif()
    endforeach()
endfunction()

# Sets `result` to the generator's command line, or to nothing. The one that came with weft::weft matches its runtime.
function(_weft_find_generator result)
    set(command "")
    if(WEFT_EXECUTABLE)
        set(command "${WEFT_EXECUTABLE}")
    elseif(TARGET weft::weft)
        get_target_property(package weft::weft WEFT_PYTHON_PATH)
        _weft_find_python(python)
        if(python)
            # The package takes the place of the current folder, where a game's own files could hide Python's modules.
            set(start "import sys\; sys.path[:] = sys.argv.pop(1), *filter(None, sys.path)\; import weft.__main__")
            set(command "${python}" -c "${start}" "${package}")
        endif()
    endif()
    if(NOT command)
        find_program(installed weft NO_CACHE)
        if(installed)
            set(command "${installed}")
        endif()
    endif()
    set(${result} "${command}" PARENT_SCOPE)
endfunction()

# Sets `result` to the inputs in a depfile, each of which has an empty rule on a line of its own.
function(_weft_read_inputs depfile result)
    file(READ "${depfile}" text)
    string(REGEX MATCHALL "\n[^ \n][^\n]*:" rules "${text}")
    set(inputs "")
    foreach(rule IN LISTS rules)
        string(REGEX REPLACE "^\n(.*):$" "\\1" path "${rule}")
        string(REGEX REPLACE "\\\\([ #:%])" "\\1" path "${path}")
        string(REPLACE "$(strip =)" "=" path "${path}")
        string(REPLACE "$$" "$" path "${path}")
        cmake_path(ABSOLUTE_PATH path NORMALIZE)
        list(APPEND inputs "${path}")
    endforeach()
    set(${result} "${inputs}" PARENT_SCOPE)
endfunction()

# CMake allows a language to be enabled only at the top of a file, so a function can do no more than ask for it.
function(_weft_require_c)
    if(NOT CMAKE_C_COMPILER_LOADED)
        message(FATAL_ERROR "Weft and the code that it generates are C, which this project has not enabled. Add C to "
                            "its LANGUAGES, as in project(${PROJECT_NAME} LANGUAGES C CXX).")
    endif()
endfunction()

# Sets `result` to the flags with which every build computes the same world, as the headers in `include` name them for
# this compiler. A failed assertion quotes them, which works with every compiler and generator, and runs nothing.
function(_weft_float_flags include result)
    if(DEFINED WEFT_FLOAT_FLAGS)
        set(${result} "${WEFT_FLOAT_FLAGS}" PARENT_SCOPE)
        return()
    endif()
    file(READ "${include}/weft/compiler.h" header)
    string(MD5 key "${header};${CMAKE_C_FLAGS}")
    if(NOT DEFINED _WEFT_FLOAT_FLAGS_${key})
        set(folder "${CMAKE_BINARY_DIR}/CMakeFiles/weft-float-flags")
        file(WRITE "${folder}/flags.c" "${header}\n_Static_assert(0, \"weft \" \"flags <\" WEFT_FLOAT_FLAGS_TEXT \">\");\n")
        try_compile(_WEFT_UNUSED "${folder}" SOURCES "${folder}/flags.c" C_STANDARD 11 OUTPUT_VARIABLE output)
        if(NOT output MATCHES "weft flags <([^>]*)>")
            message(FATAL_ERROR "The C compiler could not read ${include}/weft/compiler.h:\n${output}")
        endif()
        string(STRIP "${CMAKE_MATCH_1}" flags)
        set(_WEFT_FLOAT_FLAGS_${key} "${flags}" CACHE INTERNAL "")
    endif()
    set(${result} "${_WEFT_FLOAT_FLAGS_${key}}" PARENT_SCOPE)
endfunction()

# Gives a target what all code needs that includes the headers in `include`.
function(_weft_add_usage target scope include)
    _weft_require_c()
    find_package(Threads REQUIRED)
    target_compile_features(${target} ${scope} "$<$<BOOL:$<C_COMPILER_ID>>:c_std_11>")
    _weft_float_flags("${include}" flags)
    target_compile_options(${target} ${scope} "$<$<COMPILE_LANGUAGE:C,CXX>:SHELL:${flags}>")
    target_link_libraries(${target} ${scope} ${CMAKE_THREAD_LIBS_INIT} "$<$<NOT:$<PLATFORM_ID:Windows>>:m>")
endfunction()

function(weft_generate target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "WITH_RUNTIME" "STUBS;OUT" "SCHEMA")
    if(NOT TARGET ${target} OR NOT arg_SCHEMA OR NOT arg_STUBS OR arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "usage: weft_generate(<target> SCHEMA <path>... STUBS <folder> [OUT <folder>] [WITH_RUNTIME])")
    endif()
    if(NOT arg_WITH_RUNTIME AND NOT TARGET weft::weft)
        message(FATAL_ERROR "weft_generate(${target}) needs find_package(weft) first, or WITH_RUNTIME")
    endif()

    _weft_require_c()

    # A target may hold several schemas.
    string(MD5 key "${target};${arg_SCHEMA}")
    string(SUBSTRING "${key}" 0 8 key)
    set(private "${CMAKE_CURRENT_BINARY_DIR}/weft/${target}-${key}")
    if(NOT arg_OUT)
        set(arg_OUT "${private}")
    endif()
    cmake_path(ABSOLUTE_PATH arg_OUT NORMALIZE)
    cmake_path(ABSOLUTE_PATH arg_STUBS NORMALIZE)

    _weft_find_generator(generator)
    set(inputs "")
    if(generator)
        set(options --out "${arg_OUT}" --stubs "${arg_STUBS}" --depfile "${private}.d")
        if(arg_WITH_RUNTIME)
            list(APPEND options --with-runtime)
        endif()
        execute_process(COMMAND ${generator} generate ${arg_SCHEMA} ${options}
                        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" RESULT_VARIABLE status)
        if(NOT status EQUAL 0)
            message(FATAL_ERROR "weft could not generate ${arg_SCHEMA} (${status})")
        endif()
        _weft_read_inputs("${private}.d" inputs)
    elseif(EXISTS "${arg_OUT}/sources.cmake")
        message(STATUS "No Weft generator was found: using ${arg_OUT} as it is")
    else()
        message(FATAL_ERROR "${arg_OUT} has no generated code, and there is no generator to make it. Put `weft` on "
                            "PATH, set WEFT_EXECUTABLE, or install Python 3.9 or later with PyYAML and Jinja2.")
    endif()

    set(WEFT_CXX_SOURCES "")
    set(WEFT_CXX_STUBS "")
    include("${arg_OUT}/sources.cmake")
    if(WEFT_CXX_SOURCES OR WEFT_CXX_STUBS)
        if(NOT CMAKE_CXX_COMPILER_LOADED)
            message(FATAL_ERROR "${arg_SCHEMA} has bodies in C++, which this project has not enabled. Add CXX to its "
                                "LANGUAGES, as in project(${PROJECT_NAME} LANGUAGES C CXX).")
        endif()
        target_compile_features(${target} PRIVATE cxx_std_17)
        list(APPEND WEFT_SOURCES ${WEFT_CXX_SOURCES})
        list(APPEND WEFT_STUBS ${WEFT_CXX_STUBS})
    endif()
    list(TRANSFORM WEFT_SOURCES PREPEND "${arg_OUT}/")
    list(TRANSFORM WEFT_OUTPUTS PREPEND "${arg_OUT}/")
    list(TRANSFORM WEFT_STUBS PREPEND "${arg_STUBS}/")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${inputs} ${WEFT_OUTPUTS})
    target_sources(${target} PRIVATE ${WEFT_SOURCES} ${WEFT_STUBS})
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${arg_OUT}>")
    if(arg_WITH_RUNTIME)
        _weft_add_usage(${target} PUBLIC "${arg_OUT}")
        # The runtime is one unit already, and its static names would clash with the project's.
        set_source_files_properties("${arg_OUT}/weft.c" TARGET_DIRECTORY ${target}
                                    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    else()
        target_link_libraries(${target} PUBLIC weft::weft)
    endif()
endfunction()
