file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
add_library(gpuopt-core STATIC ${sources})
target_include_directories(gpuopt-core PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(gpuopt-core PUBLIC gpuopt-llvm-headers)
set_target_properties(gpuopt-core PROPERTIES
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

if(GPUOPT_SANITIZE)
  set(sanitize -fsanitize=address,undefined -fno-sanitize=vptr
    -fno-sanitize-recover=all -shared-libasan)
  target_compile_options(gpuopt-core PUBLIC ${sanitize} -UNDEBUG)
  target_link_options(gpuopt-core PUBLIC ${sanitize})
endif()
