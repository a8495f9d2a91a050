// Kernels bound by arithmetic and table look-ups rather than by DRAM.

#include "harness/Define.cuh"

using namespace gpuopt::bench;

static __device__ unsigned rotateRight(unsigned Word, int Bits) {
  return Word >> Bits | Word << (32 - Bits);
}

// Encrypts a block a thread. Table holds each byte's substituted, mixed column.
__global__ void aes(const unsigned *Text, const unsigned *Keys,
                    const unsigned *Table, unsigned *Cipher, int Blocks,
                    int Rounds) {
  int Block = blockIdx.x * blockDim.x + threadIdx.x;
  if (Block >= Blocks)
    return;
  unsigned *State = Cipher + 4 * Block;
  for (int C = 0; C < 4; C++)
    State[C] = Text[4 * Block + C] ^ Keys[C];
  for (int Round = 1; Round <= Rounds; Round++) {
    unsigned Next[4];
    for (int C = 0; C < 4; C++) {
      unsigned T0 = Table[State[C] >> 24];
      unsigned T1 = Table[State[(C + 1) % 4] >> 16 & 0xff];
      unsigned T2 = Table[State[(C + 2) % 4] >> 8 & 0xff];
      unsigned T3 = Table[State[(C + 3) % 4] & 0xff];
      if (Round < Rounds)
        Next[C] =
            T0 ^ rotateRight(T1, 8) ^ rotateRight(T2, 16) ^ rotateRight(T3, 24);
      else // The last round only substitutes.
        Next[C] = (T0 << 8 & 0xff000000) | (T1 & 0xff0000) | (T2 & 0xff00) |
                  (T3 >> 8 & 0xff);
    }
    for (int C = 0; C < 4; C++)
      State[C] = Next[C] ^ Keys[4 * Round + C];
  }
}

/// Multiplies in the field of AES.
static unsigned fieldProduct(unsigned A, unsigned B) {
  unsigned Product = 0;
  for (; B; B >>= 1, A = A << 1 ^ (A & 0x80 ? 0x11b : 0))
    Product ^= B & 1 ? A : 0;
  return Product;
}

static unsigned aesTableEntry(int Byte) {
  unsigned Inverse = 1;
  for (int Power = 0; Power < 254; Power++)
    Inverse = fieldProduct(Inverse, Byte);
  unsigned Spread =
      Inverse ^ Inverse << 1 ^ Inverse << 2 ^ Inverse << 3 ^ Inverse << 4;
  unsigned S = (Spread ^ Spread >> 8 ^ 0x63) & 0xff;
  return fieldProduct(S, 2) << 24 | S << 16 | S << 8 | fieldProduct(S, 3);
}

GPUOPT_BENCHMARK(aes, Plain, {"small", 1 << 14, 10}, {"large", 1 << 22, 14}) {
  Range AnyWord{0, 0x1p32};
  launch<aes>(W, {N}, input<unsigned>(W, "Text", 4 * N, AnyWord),
              input<unsigned>(W, "Keys", 4 * (M + 1), AnyWord),
              table(W, "Table", 256, aesTableEntry),
              output<unsigned>(W, "Cipher", 4 * N, AnyWord), N, M);
}

/// A uniform number in (0, 1].
static __device__ float nextUniform(unsigned *State) {
  *State = *State * 1664525 + 1013904223;
  return ((*State >> 8) + 1) * 0x1p-24F;
}

// Prices a call option a thread, over paths of geometric Brownian motion.
__global__ void monteCarlo(const float *Spot, const float *Strike,
                           unsigned *Seeds, float *Price, float Volatility,
                           int N, int Paths) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I >= N)
    return;
  Price[I] = 0;
  for (int Path = 0; Path < Paths; Path++) {
    float Radius = sqrtf(-2 * logf(nextUniform(&Seeds[I])));
    float Normal = Radius * cospif(2 * nextUniform(&Seeds[I]));
    float Final = Spot[I] * expf(Volatility * (Normal - Volatility / 2));
    Price[I] += fmaxf(Final - Strike[I], 0);
  }
  Price[I] /= Paths;
}

GPUOPT_BENCHMARK(monteCarlo, Plain, {"small", 4096, 256},
                 {"large", 1 << 18, 1024}) {
  launch<monteCarlo>(W, {N}, input<float>(W, "Spot", N, {80, 120}),
                     input<float>(W, "Strike", N, {90, 110}),
                     output<unsigned>(W, "Seeds", N, {0, 0x1p32}),
                     output<float>(W, "Price", N), 0.2F, N, M);
}
