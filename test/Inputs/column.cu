KERNEL column(float *Y, float *A, int N) {
  for (int J = 0; J < N; J++)
    Y[THREAD_X] += A[J * N + THREAD_X];
}
