// Gravity between particles, in single and double precision.

#include "harness/Define.cuh"

#include <algorithm>

using namespace gpuopt::bench;

template <typename T> struct Vector3 {
  T X, Y, Z;
};

template <typename T> struct Body {
  T X, Y, Z, Mass;
};

/// Adds the pull of Source on a body at Target.
template <typename T>
__device__ void attract(Vector3<T> &Acceleration, const Body<T> &Target,
                        const Body<T> &Source) {
  T DX = Source.X - Target.X;
  T DY = Source.Y - Target.Y;
  T DZ = Source.Z - Target.Z;
  T Inverse = rsqrt(DX * DX + DY * DY + DZ * DZ + T(1e-3));
  T Scale = Source.Mass * Inverse * Inverse * Inverse;
  Acceleration.X += DX * Scale;
  Acceleration.Y += DY * Scale;
  Acceleration.Z += DZ * Scale;
}

// Advances each body by one step from rest, pulled by the first few or by all.
template <typename T>
__global__ void allPairs(const Body<T> *Bodies, Body<T> *Moved, T Step, int N,
                         int Sources) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I >= N)
    return;
  Body<T> Self = Bodies[I];
  Vector3<T> A = {0, 0, 0};
  for (int J = 0; J < Sources; J++)
    attract(A, Self, Bodies[J]);
  Moved[I] = {Self.X + Step * A.X, Self.Y + Step * A.Y, Self.Z + Step * A.Z,
              Self.Mass};
}

template <typename T>
static void launchAllPairs(Workload &W, int N, int Sources) {
  launch<allPairs<T>>(W, {N}, input<Body<T>, T>(W, "Bodies", N, {0, 1}),
                      output<Body<T>, T>(W, "Moved", N), T(0.01), N,
                      std::min(N, Sources));
}

GPUOPT_BENCHMARK(nbodyFloat, Plain, {"small", 8192, 8192},
                 {"large", 65536, 65536}, {"short", 1 << 22, 8}) {
  launchAllPairs<float>(W, N, M);
}

GPUOPT_BENCHMARK(nbodyDouble, Plain, {"small", 4096, 4096},
                 {"large", 32768, 32768}, {"short", 1 << 22, 8}) {
  launchAllPairs<double>(W, N, M);
}

template <typename T> struct Cell {
  Body<T> Centre;
  T Width;
  /// The first of eight, or -1 in a leaf.
  int Children;
};

constexpr int MaxTreeDepth = 6;

template <typename T>
__global__ void barnesHut(const Cell<T> *Tree, const T *X, const T *Y,
                          const T *Z, Vector3<T> *Acceleration, T Theta,
                          int N) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I >= N)
    return;
  Acceleration[I] = {0, 0, 0};
  int Stack[7 * MaxTreeDepth + 1];
  int Top = 0;
  Stack[Top++] = 0;
  while (Top > 0) {
    const Cell<T> &C = Tree[Stack[--Top]];
    T DX = C.Centre.X - X[I];
    T DY = C.Centre.Y - Y[I];
    T DZ = C.Centre.Z - Z[I];
    if (C.Children >= 0 &&
        C.Width * C.Width > Theta * Theta * (DX * DX + DY * DY + DZ * DZ)) {
      for (int K = 0; K < 8; K++)
        Stack[Top++] = C.Children + K;
    } else {
      attract(Acceleration[I], {X[I], Y[I], Z[I], 0}, C.Centre);
    }
  }
}

/// A cell of an octree over the unit cube, numbered level by level. One
/// subtree in seven is pruned.
template <typename T> static Cell<T> octreeCell(int Index, int Count) {
  T Centre[3] = {0.5, 0.5, 0.5};
  T Width = 1;
  for (int Node = Index; Node > 0; Node = (Node - 1) / 8) {
    for (int Axis = 0; Axis < 3; Axis++)
      Centre[Axis] = (Centre[Axis] + ((Node - 1) % 8 >> Axis & 1)) / 2;
    Width /= 2;
  }
  bool Leaf = 8 * Index + 1 >= Count || Index % 7 == 6;
  return {{Centre[0], Centre[1], Centre[2], Width * Width * Width},
          Width,
          Leaf ? -1 : 8 * Index + 1};
}

template <typename T>
static void launchBarnesHut(Workload &W, int N, int Depth) {
  int Count = ((8 << 3 * Depth) - 1) / 7;
  auto MakeCell = [Count](int I) { return octreeCell<T>(I, Count); };
  // The coordinates are planes of one array.
  const T *Position = input<T>(W, "Position", 3 * N, {0, 1});
  auto *Acceleration =
      reinterpret_cast<Vector3<T> *>(output<T>(W, "Acceleration", 3 * N));
  launch<barnesHut<T>>(W, {N}, table(W, "Tree", Count, MakeCell), Position,
                       Position + N, Position + 2 * N, Acceleration, T(0.5), N);
}

GPUOPT_BENCHMARK(barnesHutFloat, Plain, {"small", 4096, 3},
                 {"large", 131072, 5}) {
  launchBarnesHut<float>(W, N, M);
}

GPUOPT_BENCHMARK(barnesHutDouble, Plain, {"small", 4096, 3},
                 {"large", 131072, 5}) {
  launchBarnesHut<double>(W, N, M);
}
