# With gcc-offload-nvptx, g++ also compiles OpenACC's loops for NVIDIA's GPUs, as it links. Its own
# choice of GPU is one that CUDA 12 and 13 have dropped, so this looks for one with which it can.
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/wbConventions.cmake")

function(_wb_choose_offload_options result)
  set(${result} "" PARENT_SCOPE)
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-prog-name=accel/nvptx-none/mkoffload
                  OUTPUT_VARIABLE offload_compiler OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(NOT IS_ABSOLUTE "${offload_compiler}")
    return()
  endif()

  # A GPU also runs what was compiled for an older one.
  set(candidates 80 75 70 53)
  string(REGEX MATCHALL "[0-9]+" architectures "${CMAKE_CUDA_ARCHITECTURES}")
  if(architectures)
    list(SORT architectures COMPARE NATURAL)
    list(GET architectures -1 newest)
  endif()
  include(CheckCXXSourceCompiles)
  set(CMAKE_REQUIRED_QUIET ON)
  set(CMAKE_REQUIRED_FLAGS -fopenacc)
  foreach(candidate IN LISTS candidates)
    if(architectures AND candidate GREATER newest)
      continue()
    endif()
    # g++ 12's table of offloaded functions is not position-independent.
    set(CMAKE_REQUIRED_LINK_OPTIONS -foffload=nvptx-none -no-pie
                                    -foffload-options=nvptx-none=-misa=sm_${candidate})
    check_cxx_source_compiles([=[
      int main() {
        float values[64];
      #pragma acc parallel loop copyout(values)
        for (int i = 0; i < 64; ++i) values[i] = i;
        return values[0];
      }]=] WB_OPENACC_LINKS_FOR_${candidate})
    if(WB_OPENACC_LINKS_FOR_${candidate})
      set(${result} ${CMAKE_REQUIRED_LINK_OPTIONS} PARENT_SCOPE)
      return()
    endif()
  endforeach()
  set(${result} -foffload=disable PARENT_SCOPE)
  wb_report_missing("working offload compiler" "OpenACC on a GPU"
                    "use g++ 12 or later, with its gcc-offload-nvptx")
endfunction()
