package store

import "golang.org/x/sys/unix"

// allocate asks for huge pages, without which nearly every table read also misses the TLB.
func allocate(size int) ([]byte, error) {
	memory, err := unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON|unix.MAP_NORESERVE)
	// The size includes a page for alignment. To clear a huge page would take longer than a small table's work.
	if err == nil && size >= hugePage+hugePage/4 {
		_ = unix.Madvise(memory, unix.MADV_HUGEPAGE) // small pages are only slower
	}
	return memory, err
}

func free(memory []byte) { _ = unix.Munmap(memory) }
