# Finds nvcc and picks the GPU architectures. Afterwards the target wb::cuda exists if CUDA does.
include_guard(GLOBAL)
include(CheckLanguage)

option(WB_CUDA "Build for NVIDIA GPUs where nvcc is installed" ON)
if(NOT WB_CUDA)
  return()
endif()

if(NOT CMAKE_CUDA_COMPILER)
  unset(CMAKE_CUDA_COMPILER CACHE)  # look again: it may have been installed since
  find_program(wb_nvcc NAMES $ENV{CUDACXX} nvcc PATHS ENV CUDA_HOME ENV CUDA_PATH /usr/local/cuda
               PATH_SUFFIXES bin NO_CACHE)
  if(wb_nvcc)
    if(NOT DEFINED ENV{CUDACXX})
      set(ENV{CUDACXX} "${wb_nvcc}")
    endif()
    check_language(CUDA)
  endif()
endif()
if(NOT CMAKE_CUDA_COMPILER)
  wb_report_missing("working nvcc" "GPU programs"
    "install the CUDA toolkit, 12 or later, with a g++ that it supports (or load its module)")
  return()
endif()

if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  set(wb_choose_architectures ON)
endif()
enable_language(CUDA)
if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 12)
  wb_report_missing("CUDA 12 or later (this is ${CMAKE_CUDA_COMPILER_VERSION})" "GPU programs"
                    "install a newer CUDA toolkit")
  return()
endif()

# This machine's GPUs, if nvcc knows them. Otherwise, as on a login node, nvcc's default stays: its
# oldest architecture, whose PTX the driver compiles for any later GPU.
if(wb_choose_architectures)
  execute_process(COMMAND "${CMAKE_CUDA_COMPILER}" --list-gpu-code OUTPUT_VARIABLE wb_known)
  string(REGEX MATCHALL "[0-9]+" wb_known "${wb_known}")
  string(REPLACE "-real" "" wb_present "${CMAKE_CUDA_ARCHITECTURES_NATIVE}")
  set(wb_unknown ${wb_present})
  list(REMOVE_ITEM wb_unknown ${wb_known} "")
  if(wb_present AND NOT wb_unknown)
    set(CMAKE_CUDA_ARCHITECTURES "${wb_present}" CACHE STRING "CUDA architectures" FORCE)
  endif()
endif()

find_package(CUDAToolkit REQUIRED QUIET GLOBAL)
add_library(wb_cuda INTERFACE)
add_library(wb::cuda ALIAS wb_cuda)
target_link_libraries(wb_cuda INTERFACE wb::wb CUDA::cudart_static)
target_compile_options(wb_cuda INTERFACE
  "$<$<COMPILE_LANGUAGE:CUDA>:-lineinfo;--extended-lambda;--expt-relaxed-constexpr>")
