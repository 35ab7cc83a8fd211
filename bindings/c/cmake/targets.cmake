# The libraries that cargo makes, as imported targets. The build and the installed package share it.

set(STRAFIX_STATIC_FILE "${CMAKE_STATIC_LIBRARY_PREFIX}strafix_c${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(STRAFIX_SHARED_FILE "${CMAKE_SHARED_LIBRARY_PREFIX}strafix_c${CMAKE_SHARED_LIBRARY_SUFFIX}")
set(STRAFIX_LINKED_FILE "${STRAFIX_SHARED_FILE}")
set(STRAFIX_SYSTEM_LIBRARIES pthread ${CMAKE_DL_LIBS} m)
if(WIN32)
  set(STRAFIX_SHARED_FILE strafix_c.dll)
  set(STRAFIX_LINKED_FILE "${CMAKE_STATIC_LIBRARY_PREFIX}strafix_c.dll${CMAKE_STATIC_LIBRARY_SUFFIX}")
  set(STRAFIX_SYSTEM_LIBRARIES ntdll userenv ws2_32 dbghelp)
endif()

# strafix_import(HEADERS LIBRARIES DLLS [GLOBAL])
function(strafix_import headers libraries dlls)
  if(NOT WIN32)
    set(dlls "${libraries}")
  endif()
  add_library(strafix::static STATIC IMPORTED ${ARGN})
  set_target_properties(strafix::static PROPERTIES
    IMPORTED_LOCATION "${libraries}/${STRAFIX_STATIC_FILE}"
    INTERFACE_INCLUDE_DIRECTORIES "${headers}"
    INTERFACE_LINK_LIBRARIES "${STRAFIX_SYSTEM_LIBRARIES}")
  add_library(strafix::shared SHARED IMPORTED ${ARGN})
  set_target_properties(strafix::shared PROPERTIES
    IMPORTED_LOCATION "${dlls}/${STRAFIX_SHARED_FILE}"
    IMPORTED_IMPLIB "${libraries}/${STRAFIX_LINKED_FILE}"
    IMPORTED_NO_SONAME TRUE
    INTERFACE_INCLUDE_DIRECTORIES "${headers}")
endfunction()
