# LLVM's symbols come from the clang or opt that loads the plugin.
add_library(gpuopt MODULE Plugin.cpp)
target_link_libraries(gpuopt PRIVATE gpuopt-core)

# What gpuopt_enable uses, under the name that the installed package gives it.
add_library(gpuopt::gpuopt ALIAS gpuopt)
set_target_properties(gpuopt PROPERTIES
  GPUOPT_LLVM_MAJOR ${LLVM_VERSION_MAJOR} EXPORT_PROPERTIES GPUOPT_LLVM_MAJOR)
