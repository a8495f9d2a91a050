// Host code that checks a kernel's squares may overflow as the kernel does.
//
// RUN: %launch -O3 %s -o %t && %t

__attribute__((noinline)) int check(const int *Squares, int Count) {
  for (int I = 0; I < Count; I++)
    if (Squares[I] != I * I)
      return printf("element %d is not %d\n", I, I * I);
  return 0;
}

constexpr unsigned Count = 100000;
int Squares[Count];

int main() {
  for (unsigned I = 0; I < Count; I++)
    Squares[I] = I * I;
  return check(Squares, Count);
}
