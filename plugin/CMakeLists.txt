# LLVM's symbols come from the clang or opt that loads the plugin.
add_library(gpuopt MODULE Plugin.cpp)
target_link_libraries(gpuopt PRIVATE gpuopt-core)
