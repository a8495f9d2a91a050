//===- Random.h - Reproducible random choices -------------------*- C++ -*-===//
//
// The standard distributions differ between libraries, and a seed must mean the
// same case on every machine.
//
//===----------------------------------------------------------------------===//

#ifndef GPUOPT_TEST_CASE_RANDOM_H
#define GPUOPT_TEST_CASE_RANDOM_H

#include <cstdint>
#include <initializer_list>
#include <iterator>

namespace gpuopt::test {

/// The SplitMix64 generator.
class Random {
public:
  explicit Random(uint64_t Seed) : State(Seed) {}

  uint64_t bits() {
    uint64_t X = State += 0x9e3779b97f4a7c15;
    X = (X ^ (X >> 30)) * 0xbf58476d1ce4e5b9;
    X = (X ^ (X >> 27)) * 0x94d049bb133111eb;
    return X ^ (X >> 31);
  }

  /// Both bounds are inclusive.
  int64_t between(int64_t Low, int64_t High) {
    uint64_t Count = static_cast<uint64_t>(High) - Low + 1;
    return Low + (Count ? bits() % Count : bits());
  }

  bool percent(unsigned Chance) { return between(0, 99) < Chance; }

  template <typename Range> auto pick(const Range &Choices) {
    return std::begin(Choices)[between(1, std::size(Choices)) - 1];
  }
  template <typename T> T pick(std::initializer_list<T> Choices) {
    return pick<std::initializer_list<T>>(Choices);
  }

private:
  uint64_t State;
};

} // namespace gpuopt::test

#endif
