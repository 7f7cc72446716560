// Element-wise updates and changes of layout.
#include <cuda_fp16.h>

#include "../launches.cuh"

__device__ void adam_step(float gradient, float& weight, float& mean, float& variance) {
  mean = 0.9f * mean + 0.1f * gradient;
  variance = 0.999f * variance + 0.001f * gradient * gradient;
  weight -= 0.001f * mean / (sqrtf(variance) + 1e-8f);
}

__global__ void adam(const float* gradients, float* weights, float* means, float* variances,
                     int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    adam_step(gradients[i], weights[i], means[i], variances[i]);
  }
}

struct Parameter {
  float gradient, weight, mean, variance;
};

__global__ void adam_structs(Parameter* parameters) {
  Parameter& mine = parameters[blockIdx.x * blockDim.x + threadIdx.x];
  adam_step(mine.gradient, mine.weight, mine.mean, mine.variance);
}

__global__ void add_bias(const half* in, const half* bias, half* out, int channels) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = __hadd(in[i], bias[i % channels]);
}

__global__ void add_bias_pairs(const half2* in, const half2* bias, half2* out, int pairs) {
  int row = blockIdx.x;
  for (int i = threadIdx.x; i < pairs; i += blockDim.x) {
    out[row * pairs + i] = __hadd2(in[row * pairs + i], bias[i]);
  }
}

__global__ void planes_by_input(const float* in, float* out, int pixels, int channels) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i % channels * pixels + i / channels] = in[i];
}

__global__ void planes_by_output(const float* in, float* out, int pixels, int channels) {
  int pixel = blockIdx.x * blockDim.x + threadIdx.x, channel = blockIdx.y;
  out[channel * pixels + pixel] = in[pixel * channels + channel];
}

__global__ void planes_by_pixel(const float* in, float* out, int pixels, int channels) {
  int pixel = blockIdx.x * blockDim.x + threadIdx.x;
  for (int channel = 0; channel < channels; ++channel) {
    out[channel * pixels + pixel] = in[pixel * channels + channel];
  }
}

template <int pitch>
__global__ void planes_staged(const float* in, float* out, int pixels) {
  constexpr int channels = 16;
  __shared__ float staged[256][pitch];
  int first = blockIdx.x * 256;
  for (int part = 0; part < channels; ++part) {
    int i = part * 256 + threadIdx.x;
    staged[i / channels][i % channels] = in[first * channels + i];
  }
  __syncthreads();
  for (int channel = 0; channel < channels; ++channel) {
    out[channel * pixels + first + threadIdx.x] = staged[threadIdx.x][channel];
  }
}

__global__ void invert_bytes(unsigned char* image) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  image[i] = 255 - image[i];
}

__global__ void invert_words(unsigned* image) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  image[i] = ~image[i];
}

__global__ void decimate(const double* in, double* out, int step) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = in[i * step];
}

void launch_all() {
  const int n = 3 << 20;
  auto gradients = fractions(n), weights = fractions(n), means = fractions(n);
  auto variances = fractions(n), large = fractions(4 * n);
  adam<<<n / 256, 256>>>(gradients, weights, means, variances, n);
  launched("adam", "element a thread");
  adam<<<48, 256>>>(gradients, weights, means, variances, n);
  launched("adam", "48 blocks");
  adam_structs<<<n / 256, 256>>>(large.as<Parameter>());
  launched("adam", "array of structs");
  adam<<<20, 256>>>(gradients, weights, means, variances, 5000);
  launched("adam on 5000", "element a thread");

  const int rows = 8192, width = 1536;
  auto activations = fractions<half>(rows * width), bias = fractions<half>(width);
  Array<float> out(4 * n);
  add_bias<<<rows * width / 128, 128>>>(activations, bias, out.as<half>(), width);
  launched("bias", "half");
  add_bias_pairs<<<rows, 256>>>(activations.as<half2>(), bias.as<half2>(), out.as<half2>(),
                                width / 2);
  launched("bias", "half2 and a block a row");

  const int channels = 16, pixels = 4 * n / channels;
  planes_by_input<<<4 * n / 256, 256>>>(large, out, pixels, channels);
  launched("planes", "thread an input");
  planes_by_output<<<dim3(pixels / 256, channels), 256>>>(large, out, pixels, channels);
  launched("planes", "thread an output");
  planes_by_pixel<<<pixels / 256, 256>>>(large, out, pixels, channels);
  launched("planes", "thread a pixel");
  planes_staged<16><<<pixels / 256, 256>>>(large, out, pixels);
  launched("planes", "staged");
  planes_staged<17><<<pixels / 256, 256>>>(large, out, pixels);
  launched("planes", "staged with padding");

  const int bytes = 3840 * 2160 * 3;
  invert_bytes<<<bytes / 256, 256>>>(large.as<unsigned char>());
  launched("invert", "byte a thread");
  invert_words<<<bytes / 1024, 256>>>(large.as<unsigned>());
  launched("invert", "word a thread");
  decimate<<<2 * n / 6 / 256, 256>>>(large.as<double>(), out.as<double>(), 6);
  launched("every sixth double", "element a thread");
}
