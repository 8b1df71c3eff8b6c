# `cmake --install`, and `cpack` for a Debian package.

include(GNUInstallDirs)
install(TARGETS rafuzz)
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "fuzzer and checker for LLVM's register allocators")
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
