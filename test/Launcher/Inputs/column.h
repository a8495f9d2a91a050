void launch(float *Sums, const float *Matrix, int N);
