# The install rules, and the packages that CPack makes from them.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/gpuopt)
install(TARGETS gpuopt EXPORT gpuoptTargets LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
install(EXPORT gpuoptTargets NAMESPACE gpuopt:: DESTINATION ${package_folder})
write_basic_package_version_file(gpuoptConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/gpuoptConfig.cmake cmake/gpuoptEnable.cmake
  ${PROJECT_BINARY_DIR}/gpuoptConfigVersion.cmake DESTINATION ${package_folder})

# One may build the plugin alone.
install(TARGETS gpuopt-launcher OPTIONAL)
install(TARGETS gpuopt-nvcc LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR} OPTIONAL)
install(DIRECTORY tools/dialect/include DESTINATION ${CMAKE_INSTALL_DATADIR}/gpuopt)

install(PROGRAMS scripts/gpuopt-report TYPE BIN)
install(DIRECTORY scripts/gpuopt_report DESTINATION ${CMAKE_INSTALL_DATADIR}/gpuopt
  PATTERN __pycache__ EXCLUDE)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_CONTACT "The gpuopt developers")
set(CPACK_PACKAGE_DESCRIPTION "Put gpuopt in front of nvcc, or load it into clang ${LLVM_VERSION_MAJOR} with -fpass-plugin=libgpuopt.so.")
set(CPACK_PACKAGE_FILE_NAME
  gpuopt-${PROJECT_VERSION}-llvm${LLVM_VERSION_MAJOR}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS clang-${LLVM_VERSION_MAJOR})
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "clang-tools-${LLVM_VERSION_MAJOR}, python3-yaml")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_LIST_DIR}/triggers)
include(CPack)
