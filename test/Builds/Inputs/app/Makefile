CUDA_PATH ?= /usr/local/cuda
NVCC = $(CUDA_PATH)/bin/nvcc
NVCCFLAGS = -O3 -arch=sm_90 -Xcompiler -Wall

ifdef GPUOPT
export CUDA_PATH
NVCC = clang++ --cuda-path=$(CUDA_PATH) -Wno-unknown-cuda-version
NVCCFLAGS = -O3 --offload-arch=sm_90 -Wall -fpass-plugin=$(GPUOPT)
LDLIBS += -L$(CUDA_PATH)/lib64 -L$(CUDA_PATH)/lib -lcudart_static -ldl -lrt -pthread
endif

app: main.o column.o
	$(NVCC) $^ $(LDLIBS) -o $@

%.o: %.cu
	$(NVCC) $(NVCCFLAGS) -c $< -o $@
