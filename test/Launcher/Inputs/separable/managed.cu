__managed__ int Offset = 5;
__device__ int twice(int X);
__device__ int twiceAndOffset(int X) { return twice(X) + Offset; }
