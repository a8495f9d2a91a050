extern __device__ int Factor;
__device__ int twiceAndOffset(int X);

static __device__ int Result;
static __global__ void compute(int X) { Result = twiceAndOffset(X) + Factor; }

int main() {
  compute<<<1, 1>>>(10);
  int Copy = 0;
  return cudaMemcpyFromSymbol(&Copy, Result, sizeof(Copy)) || Copy != 27;
}
