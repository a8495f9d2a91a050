"""Prints the LLVM IR of a Numba kernel. It needs numba-cuda, but no GPU."""

from numba import cuda, types
from numba.cuda.compiler import compile_cuda, kernel_fixup


def column(y, a, n):
    i = cuda.grid(1)
    for j in range(n):
        y[i] += a[j * n + i]


floats = types.CPointer(types.float32)
result = compile_cuda(column, types.void, (floats, floats, types.int32), cc=(9, 0))
kernel = result.library.get_function(result.fndesc.llvm_func_name)
kernel_fixup(kernel, debug=False)
print(result.library.get_llvm_str())
