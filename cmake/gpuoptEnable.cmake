# gpuopt_enable(TARGET [OPTIONS -gpuopt-NAME...])
#
# Compiles the CUDA sources of TARGET with the plugin and the given options.
function(gpuopt_enable target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" OPTIONS)
  set(call "gpuopt_enable(${target})")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "${call}: expected OPTIONS before '${arg_UNPARSED_ARGUMENTS}'.")
  elseif(NOT TARGET ${target})
    message(FATAL_ERROR "${call}: there is no such target.")
  endif()

  get_target_property(llvm gpuopt::gpuopt GPUOPT_LLVM_MAJOR)
  set(advice "Configure a new build folder with -DCMAKE_CUDA_COMPILER=clang++-${llvm}")
  if(NOT CMAKE_CUDA_COMPILER_LOADED)
    message(FATAL_ERROR "${call}: CUDA is not among the project's languages.")
  elseif(NOT CMAKE_CUDA_COMPILER_ID STREQUAL "Clang")
    message(FATAL_ERROR "${call}: the CUDA compiler is ${CMAKE_CUDA_COMPILER}, "
      "but gpuopt is a plugin for clang ${llvm}. ${advice}.")
  elseif(NOT CMAKE_CUDA_COMPILER_VERSION MATCHES "^${llvm}\\.")
    message(FATAL_ERROR "${call}: the CUDA compiler is clang ${CMAKE_CUDA_COMPILER_VERSION}, "
      "but this gpuopt was built for clang ${llvm}. ${advice}, "
      "or use a gpuopt that was built for your clang.")
  endif()

  # Clang 21 knows a plugin's options only with -fplugin. The dependency file's
  # entry recompiles the sources when the plugin changes.
  set(flags -fpass-plugin= -fplugin= -Xclang=-fdepfile-entry=)
  list(TRANSFORM flags APPEND $<TARGET_FILE:gpuopt::gpuopt>)
  list(TRANSFORM arg_OPTIONS PREPEND -mllvm=)
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:${flags};${arg_OPTIONS}>")

  # Ninja would compile the sources while a library that they depend on is still
  # being built, but it waits for a custom target.
  get_target_property(imported gpuopt::gpuopt IMPORTED)
  if(NOT imported)
    if(NOT TARGET gpuopt-built)
      add_custom_target(gpuopt-built)
      add_dependencies(gpuopt-built gpuopt)
    endif()
    add_dependencies(${target} gpuopt-built)
  endif()
endfunction()
