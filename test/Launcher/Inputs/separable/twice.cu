__device__ int Factor = 2;
__device__ int twice(int X) { return X * Factor; }
