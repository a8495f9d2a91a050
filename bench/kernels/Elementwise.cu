// Element-wise maps, loop-free and grid-stride.

#include "harness/Define.cuh"

using namespace gpuopt::bench;

__global__ void axpy(float A, const float *X, float *Y, int N) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I < N)
    Y[I] += A * X[I];
}

GPUOPT_BENCHMARK(axpy, Plain, {"small", 1 << 16}, {"large", 1 << 25}) {
  launch<axpy>(W, {N}, 1.5F, input<float>(W, "X", N), output<float>(W, "Y", N),
               N);
}

__global__ void brighten(const unsigned char *In, unsigned char *Out,
                         int Amount, unsigned N) {
  unsigned I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I < N)
    Out[I] = min(In[I] + Amount, 255);
}

GPUOPT_BENCHMARK(brighten, Plain, {"small", 1 << 16}, {"large", 1 << 26}) {
  launch<brighten>(W, {N}, input<unsigned char>(W, "In", N, {0, 256}),
                   output<unsigned char>(W, "Out", N, {0, 256}), 20, N);
}

__global__ void geluHalf(const __half *X, __half *Y, size_t N) {
  for (size_t I = blockIdx.x * blockDim.x + threadIdx.x; I < N;
       I += blockDim.x * gridDim.x) {
    float V = __half2float(X[I]);
    Y[I] = __float2half(V / (1 + __expf(-1.702F * V)));
  }
}

GPUOPT_BENCHMARK(geluHalf, Plain, {"small", 1 << 18}, {"large", 1 << 25}) {
  launch<geluHalf>(W, {ResidentThreads}, input<__half>(W, "X", N, {-4, 4}),
                   output<__half>(W, "Y", N), N);
}

struct Complex {
  float Re, Im;
};

__global__ void complexProduct(const Complex *A, const Complex *B, Complex *C,
                               unsigned N) {
  for (unsigned I = blockIdx.x * blockDim.x + threadIdx.x; I < N;
       I += blockDim.x * gridDim.x) {
    C[I].Re = A[I].Re * B[I].Re - A[I].Im * B[I].Im;
    C[I].Im = A[I].Re * B[I].Im + A[I].Im * B[I].Re;
  }
}

GPUOPT_BENCHMARK(complexProduct, Plain, {"small", 1 << 18},
                 {"large", 1 << 24}) {
  launch<complexProduct>(W, {ResidentThreads}, input<Complex, float>(W, "A", N),
                         input<Complex, float>(W, "B", N),
                         output<Complex, float>(W, "C", N), N);
}

template <typename F> __global__ void forEach(int N, F Visit) {
  for (int I = blockIdx.x * blockDim.x + threadIdx.x; I < N;
       I += blockDim.x * gridDim.x)
    Visit(I);
}

GPUOPT_BENCHMARK(triadLambda, Plain, {"small", 1 << 18}, {"large", 1 << 25}) {
  float *A = output<float>(W, "A", N);
  const float *B = input<float>(W, "B", N);
  const float *C = input<float>(W, "C", N);
  auto Triad = [=] __device__(int I) { A[I] = B[I] + 3 * C[I]; };
  launch<forEach<decltype(Triad)>>(W, {ResidentThreads / 4}, N, Triad);
}
