cmake_minimum_required(VERSION 3.20)
project(gpuopt VERSION 0.1.0 LANGUAGES C CXX)

option(GPUOPT_BUILD_TESTS "Build the tests and their tools" ${PROJECT_IS_TOP_LEVEL})
option(GPUOPT_BUILD_BENCHMARKS "Add the 'bench' target" ${PROJECT_IS_TOP_LEVEL})
option(GPUOPT_SANITIZE "Build with ASan and UBSan (needs clang)" OFF)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
find_package(CUDAToolkit)

# What every target that includes LLVM's headers compiles with.
add_library(gpuopt-llvm-headers INTERFACE)
separate_arguments(llvm_definitions NATIVE_COMMAND ${LLVM_DEFINITIONS})
target_include_directories(gpuopt-llvm-headers SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_compile_options(gpuopt-llvm-headers INTERFACE
  ${llvm_definitions} -Wall -Wextra -fno-exceptions
  $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>)

add_subdirectory(lib)
add_subdirectory(plugin)
if(GPUOPT_BUILD_TESTS)
  add_subdirectory(test)
endif()
if(GPUOPT_BUILD_BENCHMARKS AND CUDAToolkit_FOUND)
  add_subdirectory(bench)
endif()
