# The runtime, as the bitcode that the plugin carries and links into host code.
find_program(GPUOPT_CLANG clang++ HINTS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH REQUIRED)
file(GLOB runtime_sources CONFIGURE_DEPENDS Runtime/*.cpp)
list(TRANSFORM runtime_sources PREPEND --include= OUTPUT_VARIABLE runtime_includes)
set(runtime_bitcode ${CMAKE_CURRENT_BINARY_DIR}/Runtime.bc)
file(CONFIGURE OUTPUT Runtime.cpp CONTENT "")
add_custom_command(OUTPUT ${runtime_bitcode}
  COMMAND ${GPUOPT_CLANG} -std=c++17 -O2 -fPIC -fno-exceptions -fno-rtti
    -I${PROJECT_SOURCE_DIR}/include ${runtime_includes} -MD -MF ${runtime_bitcode}.d
    -emit-llvm -c ${CMAKE_CURRENT_BINARY_DIR}/Runtime.cpp -o ${runtime_bitcode}
  DEPENDS ${runtime_sources}
  DEPFILE ${runtime_bitcode}.d
  VERBATIM)
set_source_files_properties(Launch/HostLaunches.cpp PROPERTIES
  OBJECT_DEPENDS ${runtime_bitcode}
  COMPILE_DEFINITIONS GPUOPT_RUNTIME_BITCODE="${runtime_bitcode}")

# The same for the tests, which link it directly.
add_library(gpuopt-runtime STATIC EXCLUDE_FROM_ALL ${runtime_sources})
target_include_directories(gpuopt-runtime PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_compile_options(gpuopt-runtime PRIVATE -Wall -Wextra)

file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
list(REMOVE_ITEM sources ${runtime_sources})
add_library(gpuopt-core STATIC ${sources})
target_include_directories(gpuopt-core PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(gpuopt-core PUBLIC gpuopt-llvm-headers)
set_target_properties(gpuopt-core PROPERTIES
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

if(GPUOPT_PRECOMPILE)
  target_precompile_headers(gpuopt-core PRIVATE
    <llvm/Analysis/LoopInfo.h> <llvm/Analysis/ScalarEvolutionExpressions.h>
    <llvm/IR/IRBuilder.h> <llvm/IR/InstIterator.h> <llvm/IR/IntrinsicInst.h>
    <llvm/IR/IntrinsicsNVPTX.h> <llvm/IR/Module.h> <llvm/IR/PassManager.h>
    <llvm/IR/PatternMatch.h> <llvm/Support/FormatVariadic.h>)
endif()

if(GPUOPT_SANITIZE)
  set(sanitize -fsanitize=address,undefined -fno-sanitize=vptr
    -fno-sanitize-recover=all -shared-libasan)
  target_compile_options(gpuopt-core PUBLIC ${sanitize} -UNDEBUG)
  target_link_options(gpuopt-core PUBLIC ${sanitize})
endif()
