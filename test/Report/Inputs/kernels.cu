__global__ void column(float *Y, const float *A, int N) {
  for (int J = 0; J < N; J++)
    Y[THREAD_X] += A[J * N + THREAD_X];
}

__global__ void search(int *Y, // The signature takes several lines.
                       const int *A, int N) {
  for (int J = 0; J < N; J++) {
    if (A[J] == 7)
      break;
    Y[THREAD_X] += A[J];
  }
}
