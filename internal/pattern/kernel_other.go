//go:build !amd64 || purego

package pattern

func widestKernel() *kernel { return &portable }
