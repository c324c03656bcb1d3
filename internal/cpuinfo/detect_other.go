//go:build !amd64 || purego

package cpuinfo

func detect() Level { return Portable }
