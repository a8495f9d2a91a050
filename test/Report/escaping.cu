// RUN: rm -rf %t && mkdir %t && cd %t && cp %s '<i>&".cu'
// RUN: %record=a.opt.yaml '<i>&".cu' -mllvm -gpuopt-ptxas=none
// RUN: %report . --html page.html | FileCheck %s --check-prefix=TABLE
// RUN: FileCheck %s --implicit-check-not='<script' --implicit-check-not='<i>' --implicit-check-not='<b>(' < page.html

// TABLE: fill<b> sm_90 ? ? ? ?
// TABLE: A '?' means that ptxas did not measure the kernel

// CHECK: <a href="#f0">fill&lt;b&gt;</a>
// CHECK: <h2>fill&lt;b&gt; (sm_90)</h2>
// CHECK: <div class="file">&lt;i&gt;&amp;&quot;.cu</div>
// CHECK: // &lt;/code&gt;&lt;script&gt;alert(&quot;&amp;amp;&quot;)&lt;/script&gt;
// CHECK: A device function that was not inlined
// CHECK: not inlined into its kernel{{.*}}__forceinline__

struct b {};

static __device__ __attribute__((noinline)) void clear(int *Y, int N) {
  for (int J = 0; J < N; J++)
    Y[J * N] = J;
}

template <typename T> __global__ void fill(int *Y, int N) {
  // </code><script>alert("&amp;")</script>
  clear(Y, N);
}
template __global__ void fill<b>(int *, int);
