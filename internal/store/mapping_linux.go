package store

import (
	"os"
	"runtime"
	"sync"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// mapping is a file's pages in the system's cache, used where they lie. That spares a short run the
// copy, which would be much of its time.
//
// Bytes that were checked must not change, so the file is leased: whoever opens it for writing, or
// truncates it, waits until the lease ends. Before it does, a private copy takes the pages' place.
type mapping struct {
	mutex  sync.Mutex
	file   *os.File // nil once the lease has ended
	memory []byte
}

// mapFile returns the contents of a file that is leased for so long. It returns nil if the system
// grants no lease, or no huge pages, without which a search would be slower than the copy is.
func mapFile(path string, lease time.Duration) (contents []byte, unmap func()) {
	m := leaseAndMap(path)
	if m == nil {
		return nil, nil
	}
	if checkHeadroom() != nil || !inHugePages(m.memory) {
		m.unmap()
		return nil, nil
	}
	timer := time.AfterFunc(lease, m.detach)
	return m.memory, func() { timer.Stop(); m.unmap() }
}

func leaseAndMap(path string) *mapping {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	// The lease's holder hears of a waiting writer by SIGIO, which the Go runtime ignores.
	_, err = unix.FcntlInt(file.Fd(), unix.F_SETLEASE, unix.F_RDLCK)
	if info, statErr := file.Stat(); err == nil && statErr == nil && info.Size() == int64(int(info.Size())) {
		if memory, err := unix.Mmap(int(file.Fd()), 0, int(info.Size()), unix.PROT_READ, unix.MAP_SHARED); err == nil {
			_ = unix.Madvise(memory, unix.MADV_HUGEPAGE) // inHugePages sees whether it was heeded
			return &mapping{file: file, memory: memory}
		}
	}
	file.Close()
	return nil
}

// inHugePages reports whether most of a mapping is, and all of it can be read. It asks for two small
// pages of each huge one, and counts whether the second faults too. A page that the disk cannot give
// is an error here, where a plain read of it would be a signal.
func inHugePages(memory []byte) bool {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var before, after unix.Rusage
	if unix.Getrusage(unix.RUSAGE_THREAD, &before) != nil {
		return false
	}
	for at := 0; at < len(memory); at += hugePage / 2 {
		if unix.Madvise(memory[at:at+1], unix.MADV_POPULATE_READ) != nil {
			return false
		}
	}
	pages := len(memory)/hugePage + 1
	return unix.Getrusage(unix.RUSAGE_THREAD, &after) == nil && int(after.Minflt-before.Minflt) <= pages+pages/4+1 &&
		unix.Madvise(memory, unix.MADV_POPULATE_READ) == nil
}

// detach puts a copy in the place of the file's pages, in one step, and ends the lease. Searches
// may go on reading meanwhile.
func (m *mapping) detach() {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.file == nil {
		return
	}
	room, err := allocate(len(m.memory) + hugePage)
	if err == nil {
		defer free(room)
		aligned, size := room[-uintptr(unsafe.Pointer(&room[0]))%hugePage:], uintptr(len(m.memory))
		copy(aligned, m.memory)
		_, err = unix.MremapPtr(unsafe.Pointer(&aligned[0]), size, unsafe.Pointer(&m.memory[0]), size,
			unix.MREMAP_MAYMOVE|unix.MREMAP_FIXED|unix.MREMAP_DONTUNMAP)
	}
	// If memory is short, the lease stays, and keeps writers waiting as long as the system allows.
	if err == nil {
		m.endLease()
	}
}

func (m *mapping) endLease() {
	if m.file != nil {
		_, _ = unix.FcntlInt(m.file.Fd(), unix.F_SETLEASE, unix.F_UNLCK) // closing it also ends the lease
		m.file.Close()
		m.file = nil
	}
}

func (m *mapping) unmap() {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	free(m.memory)
	m.endLease()
}
