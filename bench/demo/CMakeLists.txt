# Without CUPTI, scripts/demo shows wall times alone.
if(TARGET CUDA::cupti)
  add_library(gpuopt-kernel-timer MODULE KernelTimer.cpp)
  target_compile_options(gpuopt-kernel-timer PRIVATE -Wall -Wextra)
  target_link_libraries(gpuopt-kernel-timer PRIVATE CUDA::cupti)
endif()
