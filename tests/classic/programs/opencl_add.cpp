// Takes the OpenCL header from wb.h, and uses the calls of OpenCL 1.
#include <wb.h>

int main(int argc, char** argv) {
  const wbArg_t args = wbArg_read(argc, argv);
  int length = 0;
  auto* const sum = static_cast<float*>(wbImport(wbArg_getInputFile(args, 0), &length));
  auto* const other = static_cast<float*>(wbImport(wbArg_getInputFile(args, 1), &length));
  const size_t count = length;
  const size_t bytes = count * sizeof(float);

  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  if (clGetPlatformIDs(1, &platform, nullptr) != CL_SUCCESS ||
      clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr) != CL_SUCCESS) {
    cerr << "skipped: no OpenCL device answers" << endl;
    return 77;
  }
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);
  const char* source =
      "kernel void add(global float* sum, global const float* other) {"
      "  sum[get_global_id(0)] += other[get_global_id(0)];"
      "}";
  cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
  clBuildProgram(program, 1, &device, "", nullptr, nullptr);
  cl_kernel kernel = clCreateKernel(program, "add", nullptr);
  cl_mem device_sum = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, sum, nullptr);
  cl_mem device_other = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, other, nullptr);
  clSetKernelArg(kernel, 0, sizeof(cl_mem), &device_sum);
  clSetKernelArg(kernel, 1, sizeof(cl_mem), &device_other);
  clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &count, nullptr, 0, nullptr, nullptr);
  clEnqueueReadBuffer(queue, device_sum, CL_TRUE, 0, bytes, sum, 0, nullptr, nullptr);
  wbSolution(args, sum, length);
}
