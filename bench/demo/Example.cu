// What scripts/demo optimises when it is given no file: Y = A'(A X), written
// as it would be in a textbook.

#include <cstdio>
#include <cstdlib>
#include <vector>

__global__ void multiply(const float *A, const float *X, float *Y, int N) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I < N)
    for (int J = 0; J < N; J++)
      Y[I] += A[I * N + J] * X[J];
}

__global__ void multiplyTransposed(const float *A, const float *X, float *Y,
                                   int N) {
  int J = blockIdx.x * blockDim.x + threadIdx.x;
  if (J < N)
    for (int I = 0; I < N; I++)
      Y[J] += A[I * N + J] * X[I];
}

static void check(cudaError_t Status) {
  if (Status == cudaSuccess)
    return;
  std::fprintf(stderr, "error: %s\n", cudaGetErrorString(Status));
  std::exit(1);
}

/// A device array that counts up to Period and starts again.
static float *sawtooth(int Count, int Period) {
  std::vector<float> Host(Count);
  for (int I = 0; I < Count; I++)
    Host[I] = I % Period;
  float *Device = nullptr;
  check(cudaMalloc(&Device, Count * sizeof(float)));
  check(cudaMemcpy(Device, Host.data(), Count * sizeof(float),
                   cudaMemcpyHostToDevice));
  return Device;
}

int main() {
  constexpr int N = 4096;
  float *A = sawtooth(N * N, 13);
  float *X = sawtooth(N, 7);
  float *AX = sawtooth(N, 1);
  float *Y = sawtooth(N, 1);
  multiply<<<N / 256, 256>>>(A, X, AX, N);
  multiplyTransposed<<<N / 256, 256>>>(A, AX, Y, N);
  check(cudaGetLastError());

  std::vector<float> Result(N);
  check(
      cudaMemcpy(Result.data(), Y, N * sizeof(float), cudaMemcpyDeviceToHost));
  double Sum = 0;
  for (float Value : Result)
    Sum += Value;
  std::printf("sum of Y: %.17g\n", Sum);
}
