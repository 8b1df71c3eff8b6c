# `cmake --install`, and `cpack` for a Debian package.

include(GNUInstallDirs)
install(TARGETS rafuzz)
install(DIRECTORY examples TYPE DOC)
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

if(TARGET rafuzz_library)
  # To build the target `rafuzz` is enough for an installation.
  add_dependencies(rafuzz rafuzz_library rafuzz-linear-scan)
  install(TARGETS rafuzz-linear-scan)
  install(TARGETS rafuzz_library EXPORT rafuzz INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(DIRECTORY include/rafuzz TYPE INCLUDE)
  set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/rafuzz)
  install(EXPORT rafuzz NAMESPACE rafuzz:: FILE rafuzzConfig.cmake DESTINATION ${package_folder})
  include(CMakePackageConfigHelpers)
  write_basic_package_version_file(rafuzzConfigVersion.cmake COMPATIBILITY SameMinorVersion)
  install(FILES ${PROJECT_BINARY_DIR}/rafuzzConfigVersion.cmake DESTINATION ${package_folder})
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "fuzzer and checker for register allocators")
set(CPACK_PACKAGE_DESCRIPTION "Has LLVM ${LLVM_PACKAGE_VERSION} built in, and tests other builds through their llc.")
set(CPACK_PACKAGE_CONTACT "The rafuzz developers" CACHE STRING "The package's maintainer")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "llvm-${LLVM_VERSION_MAJOR}, qemu-user")
# The signature of a crash comes from the program's own symbol table.
set(CPACK_STRIP_FILES OFF)
include(CPack)
