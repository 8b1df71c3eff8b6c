# `cmake --install`, and `cpack` for a Debian package.

include(GNUInstallDirs)
install(TARGETS rafuzz)
install(DIRECTORY examples TYPE DOC)
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

# Installs what rafuzz prints, when given `words`, as `path` below the prefix.
function(rafuzz_install_printed words path)
  install(CODE "
    set(path \"\${CMAKE_INSTALL_PREFIX}/${path}\")
    get_filename_component(folder \"\${path}\" DIRECTORY)
    file(MAKE_DIRECTORY \"\$ENV{DESTDIR}\${folder}\")
    execute_process(COMMAND \"$<TARGET_FILE:rafuzz>\" ${words}
      OUTPUT_FILE \"\$ENV{DESTDIR}\${path}\" COMMAND_ERROR_IS_FATAL ANY)
    list(APPEND CMAKE_INSTALL_MANIFEST_FILES \"\${path}\")")
endfunction()
rafuzz_install_printed(--man share/man/man1/rafuzz.1)
rafuzz_install_printed("--completion bash" share/bash-completion/completions/rafuzz)
# Debian's zsh looks in the first below /usr, and in the second below /usr/local.
rafuzz_install_printed("--completion zsh" share/zsh/vendor-completions/_rafuzz)
rafuzz_install_printed("--completion zsh" share/zsh/site-functions/_rafuzz)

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
