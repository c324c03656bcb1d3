package batch

import (
	"syscall"

	"golang.org/x/sys/unix"
)

// widen ignores failure: what is no pipe, or may not grow, works as it did.
func widen(end any) {
	file, ok := end.(syscall.Conn)
	if !ok {
		return
	}
	if raw, err := file.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) {
			if size, err := unix.FcntlInt(fd, unix.F_GETPIPE_SZ, 0); err == nil && size < widePipeBytes {
				_, _ = unix.FcntlInt(fd, unix.F_SETPIPE_SZ, widePipeBytes)
			}
		})
	}
}
