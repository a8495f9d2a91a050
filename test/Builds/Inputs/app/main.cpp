// Only linked, never run.

void sumColumns(float *Y, const float *A, int N);

int main() { sumColumns(nullptr, nullptr, 256); }
