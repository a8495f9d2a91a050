namespace mixed {
__global__ void addOne(int *P);
__global__ void addTen(int *P);
template <int N> __global__ void add(int *P) { *P += N; }
} // namespace mixed

void launchFromFirst(int *P);
void launchFromSecond(int *P);
