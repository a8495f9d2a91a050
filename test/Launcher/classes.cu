// Abstract classes and the heap work on the device, also through a device link.
//
// RUN: %launch --extended-lambda -rdc=true %s -o %t
// RUN: %if gpu %{ %t %}

struct Shape {
  __device__ __noinline__ Shape() {}
  __device__ virtual ~Shape() {}
  __device__ virtual int corners() const = 0;
};

struct Square : Shape {
  __device__ int corners() const override { return 4; }
};

__device__ Shape *Made;
__device__ int Corners;
__global__ void make() { Made = new Square; }
__global__ void count() {
  Corners = Made->corners();
  delete Made;
}

int main() {
  make<<<1, 1>>>();
  count<<<1, 1>>>();
  int Copy = 0;
  return cudaMemcpyFromSymbol(&Copy, Corners, sizeof(Copy)) || Copy != 4;
}
