# Finds the LLVM to build for. That is the one LLVM_DIR names, or else that of
# the enclosing project's CUDA compiler, or of the C++ compiler, or the newest.

set(supported 22 21)

foreach(language IN ITEMS CUDA CXX)
  string(REGEX MATCH "^[0-9]+" major "${CMAKE_${language}_COMPILER_VERSION}")
  if(CMAKE_${language}_COMPILER_ID STREQUAL "Clang" AND major IN_LIST supported)
    file(REAL_PATH "${CMAKE_${language}_COMPILER}" compiler)
    cmake_path(GET compiler PARENT_PATH folder)
    find_package(LLVM QUIET CONFIG PATHS "${folder}/.." NO_DEFAULT_PATH)
  endif()
endforeach()
foreach(major IN LISTS supported)
  if(NOT LLVM_FOUND AND NOT LLVM_DIR)
    find_package(LLVM ${major}.1 QUIET CONFIG HINTS /usr/lib/llvm-${major})
  endif()
endforeach()
if(NOT LLVM_FOUND)
  find_package(LLVM QUIET CONFIG)
endif()

if(NOT LLVM_FOUND OR NOT LLVM_VERSION_MAJOR IN_LIST supported)
  list(JOIN supported " or " supported)
  set(found "")
  if(LLVM_FOUND)
    set(found ", not the ${LLVM_PACKAGE_VERSION} in ${LLVM_DIR}")
  endif()
  message(FATAL_ERROR "gpuopt needs the development files of LLVM ${supported}${found}. "
    "Set LLVM_DIR to the folder that holds their LLVMConfig.cmake.")
endif()
message(STATUS "gpuopt: building for LLVM ${LLVM_PACKAGE_VERSION} in ${LLVM_INSTALL_PREFIX}")
