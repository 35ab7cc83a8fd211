# Gives the targets strafix::static and strafix::shared, through add_subdirectory or FetchContent.
# `cmake --install` adds find_package(strafix) and pkg-config. Building needs cargo on the PATH.
cmake_minimum_required(VERSION 3.21)
project(strafix VERSION 0.1.0 LANGUAGES C)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
find_program(STRAFIX_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" REQUIRED)
set(STRAFIX_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")

include(cmake/targets.cmake)
set(built "${STRAFIX_CARGO_TARGET_DIR}/release")
strafix_import("${PROJECT_SOURCE_DIR}/include" "${built}" "${built}" GLOBAL)

add_custom_target(strafix_cargo ALL
  COMMAND "${STRAFIX_CARGO}" build --locked --release --package strafix-c
          --target-dir "${STRAFIX_CARGO_TARGET_DIR}"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  BYPRODUCTS "${built}/${STRAFIX_STATIC_FILE}" "${built}/${STRAFIX_LINKED_FILE}"
  USES_TERMINAL VERBATIM)
add_dependencies(strafix::static strafix_cargo)
add_dependencies(strafix::shared strafix_cargo)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/strafix")
configure_package_config_file(cmake/strafixConfig.cmake.in strafixConfig.cmake
  INSTALL_DESTINATION "${package_folder}"
  PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_BINDIR)
write_basic_package_version_file(strafixConfigVersion.cmake COMPATIBILITY SameMinorVersion)

file(RELATIVE_PATH libraries_to_headers "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(TRANSFORM STRAFIX_SYSTEM_LIBRARIES PREPEND -l OUTPUT_VARIABLE system_flags)
list(JOIN system_flags " " system_flags)
configure_file(cmake/strafix.pc.in strafix.pc @ONLY)

install(FILES include/strafix.h TYPE INCLUDE)
install(FILES "${built}/${STRAFIX_STATIC_FILE}" "${built}/${STRAFIX_LINKED_FILE}" TYPE LIB)
if(WIN32)
  install(FILES "${built}/${STRAFIX_SHARED_FILE}" TYPE BIN)
endif()
install(FILES "${PROJECT_BINARY_DIR}/strafix.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES cmake/targets.cmake "${PROJECT_BINARY_DIR}/strafixConfig.cmake"
              "${PROJECT_BINARY_DIR}/strafixConfigVersion.cmake"
        DESTINATION "${package_folder}")
