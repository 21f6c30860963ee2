# What find_package(weft) reads: weft::weft, weft::group, weft::record, weft::regions, weft::regions_mpi,
# weft_generate(), and weft::scene and weft::inspector as components.
# Every path is relative to this file, so an installed tree can be moved.
include("${CMAKE_CURRENT_LIST_DIR}/weft-generate.cmake")

function(_weft_import_targets)
    cmake_path(SET prefix NORMALIZE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../..")
    set(archive "${prefix}lib/${CMAKE_STATIC_LIBRARY_PREFIX}weft")
    if(NOT TARGET weft::weft)
        add_library(weft::weft STATIC IMPORTED)
        set_target_properties(weft::weft PROPERTIES IMPORTED_LOCATION "${archive}${CMAKE_STATIC_LIBRARY_SUFFIX}"
                                                    WEFT_PYTHON_PATH "${prefix}share/weft")
        target_include_directories(weft::weft INTERFACE "${prefix}include")
        _weft_add_usage(weft::weft INTERFACE "${prefix}include")

        foreach(library IN ITEMS group record regions)
            add_library(weft::${library} STATIC IMPORTED)
            set_target_properties(weft::${library} PROPERTIES
                                  IMPORTED_LOCATION "${archive}_${library}${CMAKE_STATIC_LIBRARY_SUFFIX}")
            target_link_libraries(weft::${library} INTERFACE weft::weft)
        endforeach()
        _weft_add_regions(weft::regions INTERFACE "${prefix}share/weft/weft/data/runtime")
    endif()

    foreach(library IN ITEMS scene inspector)
        set(location "${archive}_${library}${CMAKE_STATIC_LIBRARY_SUFFIX}")
        if(library IN_LIST weft_FIND_COMPONENTS AND EXISTS "${location}" AND NOT TARGET weft::${library})
            find_library(WEFT_JANSSON_LIBRARY jansson)
            if(WEFT_JANSSON_LIBRARY)
                add_library(weft::${library} STATIC IMPORTED)
                set_target_properties(weft::${library} PROPERTIES IMPORTED_LOCATION "${location}")
                target_link_libraries(weft::${library} INTERFACE weft::weft "${WEFT_JANSSON_LIBRARY}")
            endif()
        endif()
    endforeach()
    if(TARGET weft::inspector)
        target_link_libraries(weft::inspector INTERFACE weft::record ${CMAKE_DL_LIBS})
        target_compile_definitions(weft::inspector INTERFACE WEFT_INSPECTOR)
    endif()
endfunction()

_weft_import_targets()
foreach(_weft_component IN LISTS weft_FIND_COMPONENTS)
    if(TARGET weft::${_weft_component})
        set(weft_${_weft_component}_FOUND TRUE)
    elseif(weft_FIND_REQUIRED_${_weft_component})
        set(weft_FOUND FALSE)
        set(weft_NOT_FOUND_MESSAGE
            "This Weft lacks '${_weft_component}'. It has 'group', 'record', 'regions', and with Jansson 'scene' and 'inspector'.")
    endif()
endforeach()
